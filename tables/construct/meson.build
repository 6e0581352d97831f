shipped_files += files('gadgets.spec')
