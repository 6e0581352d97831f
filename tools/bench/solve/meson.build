executable('bench-solve', 'latency.c', dependencies: inside_dependency, build_by_default: false)
