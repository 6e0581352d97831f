cli_sources += files('pack.c', 'slice.c')
verbs += ['pack', 'unpack', 'slice']
