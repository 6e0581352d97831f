shipped_files += files('leftovers.spec', 'see7.spec', 'values.spec')
