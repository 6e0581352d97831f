suites += {'builder': files('build_test.c', 'resources_test.c', 'spec_test.c')}
