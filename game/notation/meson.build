subdir('field')
subdir('pattern')
subdir('scoring')
