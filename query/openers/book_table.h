/* The `book` table: the figures of one book's entries. docs/format/book.md has the layout. */
#ifndef QUERY_OPENERS_BOOK_TABLE_H
#define QUERY_OPENERS_BOOK_TABLE_H

#include "query/openers/book.h"
#include "query/session.h"

#define BOOK_KIND "book"
#define BOOK_SECTION "figures"

enum { BOOK_REVISION = 1 };

pc_status book_inputs_hash(const pc_book *book, uint64_t *hash, pc_error *error);

/* Entry e is record 2e as drawn and 2e + 1 mirrored. */
pc_status book_read_figures(const table *file, table_reader *reader, uint32_t number,
                            pc_book_figures *figures, pc_error *error);

#endif
