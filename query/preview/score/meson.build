library_sources += files('arena.c', 'finishable.c', 'ledger.c', 'listing.c', 'play_graph.c',
  'score.c', 'windows.c')
