executable('bench-solve', 'latency.c', dependencies: inside_dependency)
