cli_sources += files('cards.c', 'opener.c', 'setups.c', 'study.c')
verbs += ['opener', 'setups']
