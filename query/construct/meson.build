library_sources += files('block_search.c', 'construct.c', 'drop.c', 'exact.c', 'filler.c', 'paper.c',
  'platform_search.c', 'simulator.c', 'sweep.c', 'thin.c', 'workshop.c')
public_headers += files('../../include/pcbase/construct.h')
