subdir('merging')
subdir('score')
subdir('tables')
subdir('wins')
public_headers += files('../../include/pcbase/best.h')
library_sources += files('best.c', 'cache.c', 'choices.c', 'deals.c', 'engine.c',
  'position.c', 'queue_list.c', 'search.c', 'stored.c', 'successors.c', 'tree.c', 'unpacked.c',
  'weights.c')
