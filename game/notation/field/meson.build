public_headers += files('../../../include/pcbase/notation.h')
library_sources += files('field_board.c', 'field_rows.c', 'field_text.c',
  'fumen_decode.c', 'fumen_encode.c', 'fumen_escape.c',
  'fumen_page.c', 'picture.c', 'piece_text.c')
