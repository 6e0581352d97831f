suites += {'blitz': files('clears_test.c', 'fixture.c', 'optimum_test.c', 'relay_test.c',
  'replay_test.c', 'potential_test.c')}
