suites += {'leavings': files('leavings_test.c')}
executable('build-small-dpc', 'small_dpc.c', dependencies: builder_dependency,
  build_by_default: false)
