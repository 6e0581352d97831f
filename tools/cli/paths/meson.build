cli_sources += files('condition_options.c', 'cover_verb.c', 'export.c', 'figures.c', 'outline_verb.c',
  'paths_csv.c', 'paths_verb.c', 'setup_texts.c')
verbs += ['paths', 'cover']
