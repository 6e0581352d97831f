library_sources += files('falling.c', 'playfield.c', 'route.c', 'scoring.c')
