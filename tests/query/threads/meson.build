askers = files('askers.c', 'questions.c')
suites += {'threads': askers + files('threads_test.c')}
races = executable('races', askers, 'races.c', dependencies: builder_dependency,
  build_by_default: false)
if get_option('b_sanitize') == 'thread'
  test('races', races, args: meson.current_build_dir() / 'tables', timeout: 600)
endif
