library_sources += files('class_graph.c', 'see7.c', 'starts.c', 'value_file.c', 'value_search.c',
  'values.c')
public_headers += files('../../../include/pcbase/values.h')
