suites += {'blitz_verbs': files('full_test.c', 'tbp_test.c', 'verbs_test.c')}
