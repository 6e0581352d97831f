subdir('kernel')
subdir('play')
subdir('notation')
