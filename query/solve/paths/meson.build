public_headers += files('../../../include/pcbase/cover.h')
