builder_sources += files('cbc.c', 'kernel.c', 'local_search.c', 'set_cover.c')
