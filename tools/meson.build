# Each folder adds to these lists.
cli_sources = []
cli_dependencies = [] # light libraries only: every run of the command loads them
verbs = []            # NAME for each `const cli_verb NAME_verb`

jansson = dependency('jansson')

subdir('render')
subdir('pack')
subdir('cli')
subdir('serve')
if get_option('tests').allowed() and not meson.is_subproject()
  subdir('bench')
endif
