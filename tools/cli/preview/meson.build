cli_sources += files('best.c', 'tree_json.c', 'tree_page.c', 'wording.c')
verbs += ['best']
