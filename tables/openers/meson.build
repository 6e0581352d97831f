shipped_files += files('advice.spec', 'book.spec', 'dpc.spec', 'openers.spec', 'standard.book')
