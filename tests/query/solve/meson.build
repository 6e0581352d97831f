subdir('paths')
