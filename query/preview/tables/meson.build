library_sources += files('see7.c', 'starts.c', 'value_file.c', 'value_search.c',
  'values.c')
public_headers += files('../../../include/pcbase/values.h')
