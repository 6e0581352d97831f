suites += {'export': files('lists_test.c', 'rows_test.c')}
