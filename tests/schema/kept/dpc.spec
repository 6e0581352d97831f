kind = dpc
