subdir('play')
subdir('notation')
