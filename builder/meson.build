subdir('preview')
subdir('openers')
subdir('construct')
subdir('cover')
subdir('cluster')

builder_dependency = inside_dependency
