executable('bench-lookups', 'lookups.c', dependencies: inside_dependency, build_by_default: false)
