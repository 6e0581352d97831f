builder_sources += files('cbc.c', 'kernel.c', 'set_cover.c')
