subdir('tables')
suites += {'preview': files('cases_test.c', 'fixture.c', 'input_test.c', 'oracle.c',
  'oracle_test.c', 'policy_test.c', 'verb_test.c')}
