public_headers += files('../../include/pcbase/book.h', '../../include/pcbase/opener.h',
  '../../include/pcbase/setups.h')
library_sources += files('advice.c', 'advice_table.c', 'book.c', 'book_file.c', 'book_lines.c',
  'book_table.c', 'deals.c', 'dpc_table.c', 'figures.c', 'line_graph.c', 'line_walk.c',
  'opener_tables.c', 'openers_table.c', 'opening_score.c', 'setup_bounds.c', 'setup_builds.c',
  'setup_clears.c', 'setup_list.c', 'setup_measures.c', 'setup_moves.c', 'setup_search.c',
  'setups.c')
