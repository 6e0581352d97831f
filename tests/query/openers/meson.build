suites += {'openers': files('book_file_test.c', 'book_test.c', 'bounds_test.c',
  'dpc_test.c', 'fixture.c', 'full_test.c', 'openers_test.c', 'setups_test.c')}
