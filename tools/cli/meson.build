subdir('tables')
subdir('solve')
subdir('paths')
subdir('preview')
subdir('values')
subdir('openers')
subdir('blitz')
subdir('construct')
subdir('show')
subdir('ship')

declarations = ''
addresses = ''
foreach verb : verbs
  declarations += 'extern const cli_verb @0@_verb;\n'.format(verb)
  addresses += '&@0@_verb, '.format(verb)
endforeach
cli_sources += configure_file(input: 'verbs.c.in', output: 'verbs.c',
  configuration: {'declarations': declarations, 'addresses': addresses})
cli_sources += files('game_options.c', 'help.c', 'main.c', 'options.c', 'progress.c', 'request.c',
  'sessions.c', 'spelling.c')
