pack_needs = [builder_dependency, jansson, dependency('nettle', static: link_statically),
  dependency('dl')]
pack_dependency = declare_dependency(dependencies: pack_needs,
  link_with: static_library('pack', files('manifest.c', 'pack.c', 'tar.c', 'unpack.c'),
    dependencies: [pack_needs, dependency('libarchive').partial_dependency(compile_args: true)]))
cli_dependencies += pack_dependency
