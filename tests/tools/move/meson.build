suites += {'move': files('corruption_test.c', 'fixture.c', 'pack_test.c', 'slice_test.c')}
