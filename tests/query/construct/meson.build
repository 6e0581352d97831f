suites += {'construct': files('exact_test.c', 'fixture.c', 'gadget_test.c', 'methods_test.c',
  'referee.c')}
