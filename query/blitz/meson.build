public_headers += files('../../include/pcbase/blitz.h')
library_sources += files('beam.c', 'board_features.c', 'clear_beam.c', 'clears.c', 'deal.c', 'exact.c',
  'finishes.c', 'foresight.c', 'low_stack.c', 'model.c', 'plan.c', 'planner.c', 'potential.c', 'potential_batch.c', 'relay.c',
  'ranking.c', 'replay.c', 'simulate.c', 'strategies.c')
