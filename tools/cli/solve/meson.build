cli_sources += files('breakdown.c', 'pattern_option.c', 'percent.c', 'rates.c', 'saves.c', 'solve.c')
verbs += ['percent', 'saves', 'solve']
