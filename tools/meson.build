# Each folder adds to these lists.
cli_sources = []
cli_dependencies = [] # light libraries only: every run of the command loads them
verbs = []            # NAME for each `const cli_verb NAME_verb`

jansson = dependency('jansson', static: link_statically)

# These two come without a pkg-config file.
found_libraries = {}
foreach name, header : {'csv': 'csv.h', 'gif': 'gif_lib.h'}
  archive = cc.find_library(name, static: link_statically, has_headers: header, required: false)
  found_libraries += {name: archive.found() ? archive : cc.find_library(name, has_headers: header)}
endforeach

subdir('render')
subdir('pack')
subdir('cli')
subdir('serve')
if get_option('tests').allowed() and not meson.is_subproject()
  subdir('bench')
endif
