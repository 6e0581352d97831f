subdir('render')
subdir('framework')
