cli_sources += files('board_lists.c', 'export.c', 'gadget_rows.c', 'rows.c', 'setup_rows.c',
  'start_rows.c', 'state_rows.c')
verbs += ['export']
