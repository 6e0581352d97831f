suites += {'schema': files('table_test.c')}
