subdir('paths')
public_headers += files('../../include/pcbase/solve.h')
library_sources += files('beam.c', 'keys.c', 'last_pieces.c', 'percent.c', 'roughness.c',
  'roughness_narrow.c', 'solve.c', 'solver.c', 'stages.c', 'stored.c', 'tail.c')
