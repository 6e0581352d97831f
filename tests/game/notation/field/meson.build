suites += {'field': files('field_test.c', 'fumen_test.c')}
