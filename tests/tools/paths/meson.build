suites += {'paths_verbs': files('verbs_test.c')}
