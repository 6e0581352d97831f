suites += {'play': files('movement_test.c', 'scoring_test.c')}
