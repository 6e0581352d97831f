executable('bench-values', 'lookups.c', dependencies: inside_dependency, build_by_default: false)
executable('bench-runs', 'runs.c', dependencies: inside_dependency, build_by_default: false)
