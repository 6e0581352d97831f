library_sources += files('scoring_file.c')
