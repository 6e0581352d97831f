public_headers += files('../../include/pcbase/book.h')
