builder_sources += files('build.c', 'checkpoints.c', 'folders.c', 'known_hashes.c', 'resources.c',
  'spec.c', 'units.c')

builder_objects = [] # compiled apart, for one instruction set

subdir('lookup')
subdir('preview')
subdir('openers')
subdir('construct')
subdir('cover')
subdir('cluster')

kind_list = {'DECLARATIONS': '', 'ENTRIES': ''}
foreach kind : table_kinds
  kind_list = {
    'DECLARATIONS': kind_list['DECLARATIONS'] + 'extern const table_kind @0@_kind; '.format(kind),
    'ENTRIES': kind_list['ENTRIES'] + '&@0@_kind, '.format(kind),
  }
endforeach
builder_sources += configure_file(input: 'kinds.c.in', output: 'kinds.c', configuration: kind_list)

builder_dependency = declare_dependency(dependencies: inside_dependency,
  link_with: static_library('pcbase_builder', builder_sources, objects: builder_objects,
    dependencies: inside_dependency))
