kind = book
book = small.book
