# A project of its own. It takes an installed pcbase, or else subprojects/pcbase.
project('solver', 'c', default_options: ['buildtype=release'])
executable('solver', 'solver.c', dependencies: dependency('pcbase', fallback: 'pcbase'))
