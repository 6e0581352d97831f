cli_sources += files('cards.c', 'opener.c', 'sequel_text.c', 'setups.c', 'study.c')
verbs += ['opener', 'setups']
