image_dependencies = [dependency('libpng', static: link_statically), found_libraries['gif']]
render_dependency = declare_dependency(
  link_with: static_library('render',
    files('canvas.c', 'gif.c', 'grid.c', 'html.c', 'output.c', 'png.c', 'svg.c',
      'terminal.c'),
    dependencies: [inside_dependency, image_dependencies]),
  dependencies: inside_dependency)
