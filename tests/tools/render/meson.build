suites += {'render': files('render_test.c', 'show_test.c')}
