# The figures of the shipped opener book. For a book of your own, add `book = FILE`.
kind = book
