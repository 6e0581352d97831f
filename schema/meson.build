library_sources += files('footer.c', 'identity.c', 'section.c', 'table.c', 'verify.c')
