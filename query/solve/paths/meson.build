public_headers += files('../../../include/pcbase/cover.h')
library_sources += files('assembly.c', 'assembly_queues.c', 'bit_matrix.c', 'conditions.c', 'glue.c',
  'key_set.c', 'queue_set.c', 'tiling.c')
