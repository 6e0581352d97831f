library_sources += files('board_filter.c', 'board_set.c', 'board_sort.c',
  'chance_table.c', 'dead_ends.c', 'deal_counts.c',
  'endings.c', 'graph.c', 'graph_edges.c',
  'layer_solver.c', 'layered_table.c', 'listing.c', 'live.c', 'order_records.c', 'orders.c',
  'potential.c', 'preloaded.c', 'reach_record.c', 'reach_table.c', 'record_pool.c',
  'stored_orders.c', 'witness.c')
public_headers += files('../../include/pcbase/potential.h')
