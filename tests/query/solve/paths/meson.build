suites += {'paths': files('cover_test.c', 'oracle.c', 'outline_test.c', 'paths_test.c')}
