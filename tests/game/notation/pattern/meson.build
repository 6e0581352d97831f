suites += {'pattern': files('pattern_test.c', 'saves_test.c')}
