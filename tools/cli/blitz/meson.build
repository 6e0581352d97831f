cli_sources += files('blitz_options.c', 'chart.c', 'game_file.c', 'game_page.c', 'game_report.c',
  'move_json.c', 'plan.c', 'score.c', 'simulate.c', 'tbp.c', 'tbp_bot.c')
verbs += ['plan', 'simulate', 'score', 'tbp']
