public_headers += files('../../../include/pcbase/pattern.h')
