library_sources += files('board_set.c', 'endings.c', 'graph.c', 'listing.c')
