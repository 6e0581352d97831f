subdir('lookup')
subdir('solve')
subdir('preview')
subdir('construct')
