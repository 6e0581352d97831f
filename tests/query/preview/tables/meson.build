suites += {'values': files('../fixture.c', '../oracle.c', 'full_test.c', 'rooted.c', 'see7_test.c',
  'values_test.c', 'verb_test.c')}
