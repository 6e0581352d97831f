suites += {'paths_verbs': files('outline_test.c', 'verbs_test.c')}
