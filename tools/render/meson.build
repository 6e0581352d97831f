render_dependency = declare_dependency(dependencies: inside_dependency)
