player_script = configuration_data()
player_script.set_quoted('PLAYER_SCRIPT',
  import('fs').read('player.js').replace('\\', '\\\\').replace('\n', '\\n').replace('?', '\\?'))
configure_file(output: 'player_script.h', configuration: player_script)

cli_sources += files('construct.c', 'drawing.c', 'film.c')
verbs += 'construct'
