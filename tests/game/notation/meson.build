subdir('field')
subdir('pattern')
