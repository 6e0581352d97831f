suites += {'fuzz': files('corpus_test.c', 'targets.c')}

# tools/fuzz configures a build for this.
if '-fsanitize=fuzzer-no-link' in get_option('c_args')
  executable('fuzzer', 'fuzzer.c', 'targets.c', link_args: '-fsanitize=fuzzer',
    dependencies: cli_framework)
endif
