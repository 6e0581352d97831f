library_sources += files('base.c', 'catalogue.c', 'session.c')

subdir('lookup')
subdir('solve')
subdir('preview')
subdir('openers')
subdir('blitz')
subdir('construct')
