public_headers += files('../../../include/pcbase/cover.h', '../../../include/pcbase/outline.h',
  '../../../include/pcbase/paths.h')
library_sources += files('assembly.c', 'assembly_queues.c', 'bit_matrix.c', 'conditions.c', 'cover.c',
  'glue.c', 'holes.c', 'live_boards.c', 'outline.c', 'outline_text.c', 'paths.c',
  'paths_minimal.c', 'paths_saves.c', 'queue_flow.c', 'queue_set.c', 'tiling.c', 'tiling_search.c')
simd_sources += files('flow_step.c')
