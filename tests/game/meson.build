subdir('support')
subdir('kernel')
subdir('play')
subdir('notation')
