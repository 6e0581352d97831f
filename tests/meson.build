# Each folder adds `suites += {'NAME': files(...)}`; a suite is one Criterion program.
suites = {}
test_programs = [pcbase] # what the suites run

subdir('game')
subdir('schema')
subdir('builder')
subdir('query')
subdir('tools')
subdir('fuzz')

test_dependencies = [builder_dependency, cli_framework, dependency('criterion'),
  jansson, render_dependency,
  pack_dependency]
test_support = static_library('test_support',
  files('support/cases.c', 'support/command.c', 'support/scratch.c', 'support/tables.c'),
  c_args: ['-DSOURCE_ROOT="@0@"'.format(meson.project_source_root()),
    '-DBUILD_ROOT="@0@"'.format(meson.project_build_root())],
  dependencies: test_dependencies)

foreach name, sources : suites
  test(name,
    executable('test-' + name, sources, link_with: test_support, dependencies: test_dependencies),
    args: ['--tap', '--jobs=1'], protocol: 'tap', depends: test_programs, timeout: 600)
endforeach

# Tests that are scripts. Debian's Python modules belong to Debian's own python3.
debian_python = find_program('/usr/bin/python3', 'python3')
script_environment = {'PCBASE_BUILD': meson.project_build_root(), 'PYTHONDONTWRITEBYTECODE': '1',
  'PYTHONPATH': meson.current_source_dir() / 'support'}
scripts = {}
if microhttpd.found()
  scripts += {'serve': files('tools/serve/api_test.py')}
endif
# A sanitized library loads only into a sanitized program, and the rest test no C of their own.
if get_option('b_sanitize') == 'none'
  scripts += {'python': files('tools/python/package_test.py'),
    'reader': files('tools/reader/pcdb_test.py')}
  if microhttpd.found()
    scripts += {'page': files('tools/serve/page_test.py')}
  endif
  test('install', find_program('../tools/ship/check'), args: 'install', env: script_environment,
    timeout: 600)
endif
foreach name, script : scripts
  test(name, debian_python, args: script, env: script_environment, timeout: 600)
endforeach
