library_sources += files('falling.c', 'landing.c', 'playfield.c', 'route.c', 'scoring.c')
