library_sources += files('see7.c', 'starts.c')
