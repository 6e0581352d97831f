subdir('cover')
subdir('cluster')
subdir('course')
