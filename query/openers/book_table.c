#include "query/openers/book_table.h"

#include "query/openers/figures.h"
#include "query/openers/opener_tables.h"
#include "schema/records.h"

_Static_assert(sizeof(pc_book_figures) == 184, "figures are stored as they lie in memory");

pc_status book_inputs_hash(const pc_book *book, uint64_t *hash, pc_error *error)
{
    TRY(shipped_scoring_hash(hash, error));
    *hash ^= book->hash;
    return PC_OK;
}

pc_status book_read_figures(const table *file, table_reader *reader, uint32_t number,
                            pc_book_figures *figures, pc_error *error)
{
    record_store store;
    byte_cursor bytes;
    TRY(records_open(file, BOOK_SECTION, &store, error));
    TRY(records_read(&store, reader, number, &bytes, error));
    if (cursor_left(&bytes) != sizeof *figures)
        return section_malformed(store.section, number / store.per_block, error);
    cursor_read(&bytes, figures, sizeof *figures);
    return PC_OK;
}

pc_status pc_book_figures_of(pc_session *session, const pc_book *book, size_t entry, bool mirrored,
                             pc_book_figures *figures, pc_error *error)
{
    job_begin(session_job(session));
    if (entry >= book->count)
        return FAIL(error, PC_ERR_INPUT, "the book has no entry %zu", entry);
    uint64_t hash = 0;
    const table *file = NULL;
    TRY(book_inputs_hash(book, &hash, error));
    table_identity identity = opener_table_identity(session, BOOK_KIND, BOOK_REVISION, hash);
    TRY(base_table_among(session_base(session), &identity, book->shipped, &file, error));
    if (!file)
        return figures_compute(session, &book->entries[entry], mirrored, figures, error);
    return book_read_figures(file, session_reader(session), 2 * (uint32_t)entry + mirrored, figures,
                             error);
}
