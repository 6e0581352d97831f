subdir('tables')
