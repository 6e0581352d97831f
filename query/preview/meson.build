subdir('tables')
public_headers += files('../../include/pcbase/best.h')
