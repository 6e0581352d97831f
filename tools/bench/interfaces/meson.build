executable('bench-calls', 'calls.c', dependencies: inside_dependency, build_by_default: false)
