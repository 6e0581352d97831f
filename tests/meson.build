# Each folder adds `suites += {'NAME': files(...)}`; a suite is one Criterion program.
suites = {}
test_programs = [pcbase] # what the suites run

subdir('game')
subdir('schema')
subdir('builder')
subdir('query')
subdir('tools')
subdir('fuzz')

test_dependencies = [builder_dependency, cli_framework, dependency('criterion'), jansson, render_dependency,
  pack_dependency]
test_support = static_library('test_support',
  files('support/cases.c', 'support/command.c', 'support/scratch.c'),
  c_args: ['-DSOURCE_ROOT="@0@"'.format(meson.project_source_root()),
    '-DBUILD_ROOT="@0@"'.format(meson.project_build_root())],
  dependencies: test_dependencies)

foreach name, sources : suites
  test(name,
    executable('test-' + name, sources, link_with: test_support, dependencies: test_dependencies),
    args: ['--tap', '--jobs=1'], protocol: 'tap', depends: test_programs, timeout: 600)
endforeach
