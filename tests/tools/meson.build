subdir('render')
subdir('framework')
subdir('export')
subdir('move')
