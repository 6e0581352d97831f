library_sources += files('board_index.c', 'footer.c', 'identity.c', 'records.c', 'section.c',
  'section_writer.c', 'table.c', 'table_writer.c', 'verify.c')
