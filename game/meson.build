library_sources += files('board.c', 'piece.c', 'support/bytes.c', 'support/error.c', 'support/job.c',
  'support/job_memory.c', 'support/simd.c', 'support/text_file.c')

subdir('play')
subdir('notation')
