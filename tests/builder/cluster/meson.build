suites += {'cluster': files('shards_test.c', 'slurm_test.c')}
