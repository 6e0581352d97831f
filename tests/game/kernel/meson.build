suites += {'kernel': files('kick_file_test.c', 'mover_test.c')}
