suites += {'construct': files('command_test.c', 'exact_test.c', 'fixture.c', 'gadget_test.c',
  'methods_test.c', 'referee.c')}
