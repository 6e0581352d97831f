cli_sources += files('pack.c')
verbs += ['pack', 'unpack']
