project('pcbase', 'c', version: '0.1.0', license: 'MIT', meson_version: '>=1.0',
  default_options: ['c_std=gnu11', 'buildtype=release', 'warning_level=2'])

cc = meson.get_compiler('c')
add_project_arguments('-D_GNU_SOURCE', '-DPCBASE_VERSION="@0@"'.format(meson.project_version()),
  '-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wvla', '-ffp-contract=off',
  cc.get_supported_arguments('-mpopcnt'), language: 'c')
includes = include_directories('.', 'include')
python = find_program('python3')

# The library links nothing else. XXH3 gave other hashes before 0.8.
library_needs = {'lmdb': [], 'libzstd': '>=1.4.0', 'libxxhash': '>=0.8.0'}
library_dependencies = [dependency('threads'), cc.find_library('m')]

# Loading ten shared libraries would take a quarter of a small question's time.
link_statically = get_option('static_programs')
program_dependencies = library_dependencies
foreach name, version : library_needs
  library_dependencies += dependency(name, version: version)
  program_dependencies += dependency(name, version: version, static: link_statically)
endforeach

# Each folder adds to these lists.
shipped_files = []   # data of tables/, compiled in
library_sources = []
simd_sources = []    # compiled once for each instruction set; see game/support/simd.h
public_headers = files('include/pcbase/core.h', 'include/pcbase/base.h')
builder_sources = []
table_kinds = []     # NAME for each `const table_kind NAME_kind`

subdir('tables')
subdir('game')
subdir('schema')
subdir('query')

library_sources += custom_target('shipped.c', input: shipped_files, output: 'shipped.c',
  command: [python, files('tools/embed.py'), '@OUTPUT@', meson.current_source_dir() / 'tables',
    '@INPUT@'])

instruction_sets = {'portable': []}
if host_machine.cpu_family() == 'x86_64'
  instruction_sets += {
    'avx2': ['-mavx2', '-mbmi', '-mbmi2'],
    'avx512': ['-mavx512f', '-mavx512vl', '-mavx512bw', '-mavx512dq', '-mbmi', '-mbmi2'],
  }
endif
simd_objects = []
foreach name, flags : simd_sources.length() > 0 ? instruction_sets : {}
  simd_objects += static_library('simd_' + name, simd_sources, c_args: flags + ['-DSIMD_SET=' + name],
    include_directories: includes, dependencies: program_dependencies,
    gnu_symbol_visibility: 'hidden', pic: true).extract_all_objects(recursive: false)
endforeach

# The command and the tests reach the library's inside through this archive.
library_inside = static_library('pcbase_inside', library_sources, objects: simd_objects,
  include_directories: includes, dependencies: program_dependencies,
  gnu_symbol_visibility: 'hidden', pic: true)
inside_dependency = declare_dependency(link_with: library_inside, include_directories: includes,
  dependencies: program_dependencies)

subdir('builder')
subdir('tools')
pcbase = executable('pcbase', cli_sources, install: true,
  dependencies: [builder_dependency, render_dependency, jansson, cli_dependencies])
if microhttpd.found()
  pcbase_serve = executable('pcbase-serve', serve_sources, cli_main, install: true,
    dependencies: [cli_framework, render_dependency, microhttpd])
endif
alias_target('programs', pcbase, microhttpd.found() ? pcbase_serve : [])
subdir('tools/ship')
if not meson.is_subproject() and dependency('criterion', required: get_option('tests')).found()
  subdir('tests')
endif
