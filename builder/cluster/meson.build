builder_sources += files('shards.c', 'slurm.c')
