subdir('paths')
suites += {'solve': files('cases_test.c', 'library_test.c', 'oracle_test.c', 'verb_test.c')}
