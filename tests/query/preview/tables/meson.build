suites += {'values': files('../fixture.c', '../oracle.c', 'rooted.c', 'see7_test.c', 'values_test.c')}
