# What `meson install` puts in place beside the command, and what a parent project can use.
fs = import('fs')
data_folder = get_option('datadir')

libpcbase = shared_library('pcbase', objects: library_inside.extract_all_objects(recursive: true),
  dependencies: library_dependencies, version: meson.project_version(), soversion: 0, install: true)

# An archive ignores visibility, so its objects are joined into one whose inner symbols are local.
joined = custom_target(input: library_inside, output: 'joined.o',
  command: [cc.cmd_array(), '-r', '-nostdlib', '-Wl,--whole-archive', '@INPUT@', '-o', '@OUTPUT@'])
sealed = custom_target(input: joined, output: 'pcbase.o',
  command: [find_program('objcopy'), '--wildcard', '--keep-global-symbol=pc_*', '@INPUT@',
    '@OUTPUT@'])
libpcbase_static = static_library('pcbase', sealed, install: true)

install_headers(public_headers, subdir: 'pcbase')
import('pkgconfig').generate(libpcbase, libraries_private: library_dependencies,
  description: 'Tablebases for Tetris perfect clears')

pcbase_dependency = declare_dependency(
  link_with: get_option('default_library') == 'static' ? libpcbase_static : libpcbase,
  include_directories: include_directories('../../include'), dependencies: library_dependencies)
meson.override_dependency('pcbase', pcbase_dependency)
meson.override_find_program('pcbase', pcbase)

# The command has these compiled in; the copies are there to start a spec or kick file from.
foreach file : shipped_files
  install_data(file, install_dir: data_folder / 'pcbase' / (fs.parent(file) + '/').split('tables/')[-1])
endforeach
install_subdir('../../docs', install_dir: data_folder / 'doc/pcbase', strip_directory: true)
install_data('example/solver.c', install_dir: data_folder / 'doc/pcbase/examples')

if meson.can_run_host_binaries()
  foreach kind, place : {
    'manual': ['pcbase.1', get_option('mandir') / 'man1'],
    'completion': ['pcbase', data_folder / 'bash-completion/completions'],
  }
    custom_target(kind, output: place[0], command: [python, files('describe.py'), kind, pcbase],
      capture: true, install: true, install_dir: place[1])
  endforeach
endif
