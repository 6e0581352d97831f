library_sources += files('class_graph.c', 'see7.c', 'starts.c')
