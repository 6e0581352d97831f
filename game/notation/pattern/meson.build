public_headers += files('../../../include/pcbase/pattern.h')
library_sources += files('algebra.c', 'filter.c', 'parse.c', 'pattern.c', 'regex.c', 'saves.c',
  'scanner.c')
