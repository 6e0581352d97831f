subdir('tables')
subdir('solve')
subdir('paths')
subdir('preview')
subdir('values')
subdir('openers')
subdir('blitz')
subdir('construct')
subdir('show')
subdir('move')
subdir('export')

cli_sources += files('serve_launch.c', 'serve_verb.c')
verbs += 'serve'

declarations = ''
addresses = ''
foreach verb : verbs
  declarations += 'extern const cli_verb @0@_verb;\n'.format(verb)
  addresses += '&@0@_verb, '.format(verb)
endforeach
cli_sources += configure_file(input: 'verbs.c.in', output: 'verbs.c',
  configuration: {'declarations': declarations, 'addresses': addresses})

# All but the verbs and main, so that tests can bring their own.
framework_dependencies = [inside_dependency, jansson, found_libraries['csv']]
cli_framework = declare_dependency(dependencies: framework_dependencies,
  link_with: static_library('cli_framework',
    files('batch.c', 'batch_header.c', 'command_line.c', 'game_options.c', 'json.c', 'limits.c',
      'options.c', 'progress.c', 'request.c', 'sessions.c', 'sheet.c', 'spelling.c'),
    dependencies: framework_dependencies))
cli_main = files('help.c', 'main.c')
cli_sources += cli_main
cli_dependencies += cli_framework
