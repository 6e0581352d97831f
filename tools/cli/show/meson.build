cli_sources += files('show.c')
verbs += 'show'
