shipped_files += files('book.spec', 'dpc.spec', 'openers.spec', 'standard.book')
