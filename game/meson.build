library_sources += files('board.c', 'kernel/compile.c', 'mover.c', 'piece.c',
  'support/array.c', 'support/bytes.c', 'support/error.c', 'support/job.c',
  'support/job_memory.c', 'support/key_set.c',
  'support/simd.c', 'support/text.c', 'support/text_file.c',
  'support/utf8.c')
simd_sources += files('kernel/narrow.c', 'kernel/vector.c', 'kernel/wide.c')

subdir('play')
subdir('notation')
