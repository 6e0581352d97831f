library_sources += files('kick_file.c', 'rules_load.c')

subdir('field')
subdir('pattern')
subdir('scoring')
