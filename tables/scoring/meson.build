shipped_files += files('blitz.scoring')
