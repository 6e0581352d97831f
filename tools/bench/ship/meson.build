executable('bench-bulk', 'bulk.c', dependencies: inside_dependency, build_by_default: false)
