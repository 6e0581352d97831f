suites += {'schema': files('kept_test.c', 'table_test.c')}
