subdir('lookup')
subdir('solve')
subdir('preview')
