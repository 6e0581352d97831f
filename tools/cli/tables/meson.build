cli_sources += files('build.c', 'build_log.c', 'describe.c', 'info.c', 'named_table.c',
  'potential.c', 'sharing.c', 'spread.c', 'verify.c')
verbs += ['build', 'info', 'verify', 'potential']
