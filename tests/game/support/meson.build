suites += {'support': files('text_test.c')}
