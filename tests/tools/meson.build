subdir('render')
subdir('framework')
subdir('export')
