subdir('cover')
subdir('cluster')
subdir('course')
subdir('faults')
