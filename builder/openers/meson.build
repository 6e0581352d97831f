builder_sources += files('bag_clear.c', 'book.c', 'dpc.c', 'dpc_shapes.c', 'dpc_write.c',
  'family_best.c', 'hands.c', 'memorise.c', 'openers.c')
table_kinds += ['book', 'dpc', 'openers']
