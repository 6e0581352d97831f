shipped_files += files('reach.spec', 'chance.spec')
shipped_files += files('rules/hard.properties', 'rules/jstris.properties', 'rules/srs.properties',
  'rules/tetrio.properties')
shipped_files += files('hashes.tsv')

subdir('scoring')
subdir('preview')
subdir('openers')
subdir('construct')
