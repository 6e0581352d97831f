library_sources += files('class_graph.c', 'class_layer.c', 'events.c')
