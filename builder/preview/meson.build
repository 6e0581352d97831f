builder_sources += files('kinds.c', 'lanes.c', 'leftovers_kind.c', 'see7_kind.c', 'see7_pass.c',
  'value_pass.c', 'value_plan.c', 'values_kind.c')
table_kinds += ['see7', 'leftovers', 'values']

foreach name, flags : instruction_sets
  builder_objects += static_library('sweep_' + name, 'sweep.c',
    c_args: flags + ['-DSIMD_SET=' + name], include_directories: includes,
    pic: true).extract_all_objects(recursive: false)
endforeach
