page_folder = meson.current_source_dir() / 'page'
serve_sources = files('api.c', 'desk.c', 'moves.c', 'server.c', 'solutions.c', '../cli/serve_verb.c')
serve_sources += custom_target(input: files('page/index.html', 'page/page.css', 'page/page.js'),
  output: 'page.c', command: [python, files('../embed.py'), '@OUTPUT@', page_folder, '@INPUT@'])
microhttpd = dependency('libmicrohttpd', version: '>=0.9.71',
  required: get_option('explorer'))
