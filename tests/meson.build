# Each folder adds `suites += {'NAME': files(...)}`; a suite is one Criterion program.
suites = {}

subdir('game')
subdir('schema')
subdir('builder')
subdir('query')
subdir('tools')
