public_headers += files('../../../include/pcbase/notation.h')
