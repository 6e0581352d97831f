builder_sources += files('advice.c', 'bag_clear.c', 'book.c', 'dpc.c', 'dpc_shapes.c',
  'dpc_write.c', 'families.c', 'family_best.c', 'hand_best.c', 'hands.c', 'memorise.c',
  'openers.c', 'opening_scores.c')
table_kinds += ['advice', 'book', 'dpc', 'openers']
