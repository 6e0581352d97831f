cli_sources += files('pattern_option.c')
