subdir('tables')
suites += {'preview': files('cases_test.c', 'fixture.c', 'input_test.c', 'oracle.c',
  'oracle_test.c', 'policy_test.c', 'tables/rooted.c', 'verb_test.c', 'with_tables_test.c')}
