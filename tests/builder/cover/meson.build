suites += {'set_cover': files('set_cover_test.c')}
