suites += {'lookup': files('command_test.c', 'potential_test.c')}
