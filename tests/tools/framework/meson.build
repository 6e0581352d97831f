probe_verb = files('probe_verb.c')
test_programs += executable('probe', probe_verb, cli_main, dependencies: cli_framework)
suites += {'framework': files('batch_test.c', 'options_test.c')}
