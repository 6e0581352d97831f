simd_sources += files('last_four.c')
library_sources += files('bounds.c', 'memo.c', 'verdicts.c', 'wins.c')
