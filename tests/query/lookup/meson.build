suites += {'lookup': files('board_set_test.c', 'command_test.c', 'potential_test.c')}
