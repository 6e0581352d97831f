subdir('cover')
