subdir('cover')
subdir('cluster')
