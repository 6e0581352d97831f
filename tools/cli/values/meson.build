cli_sources += files('leftovers_verb.c', 'values_verb.c')
verbs += ['values', 'leftovers']
