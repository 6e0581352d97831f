executable('bench-construct', 'survey.c', '../../../tests/query/construct/referee.c',
  dependencies: inside_dependency, build_by_default: false)
