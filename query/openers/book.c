#include "query/openers/book.h"

#include <stdlib.h>
#include <strings.h>

#include "game/shipped.h"
#include "game/support/text_file.h"

enum { MAX_BOOK_BYTES = 16 << 20 };

const char *const feat_names[FEATS] = {"", "tsm", "tss", "tsd", "tst", "quad"};

pc_status pc_book_open(const char *path, pc_book **book, pc_error *error)
{
    if (!path) {
        TRY(book_parse(shipped_text("openers/standard.book"), "standard.book", book, error));
        (*book)->shipped = true;
        return PC_OK;
    }
    byte_buffer text = {0};
    pc_status status = text_file_read(path, MAX_BOOK_BYTES, &text, error);
    if (status == PC_OK)
        status = book_parse(buffer_text(&text), path, book, error);
    buffer_free(&text);
    return status;
}

void pc_book_close(pc_book *book)
{
    if (!book)
        return;
    for (size_t i = 0; i < book->count; i++) {
        opener *entry = &book->entries[i];
        for (int step = 0; step < PC_MAX_BOOK_STEPS; step++)
            tiling_list_free(&entry->steps[step].ways);
        free(entry->source);
        free(entry->note);
        pc_pattern_free(entry->pattern);
    }
    job_free(book->entries);
    free(book->text);
    free(book);
}

size_t pc_book_count(const pc_book *book)
{
    return book->count;
}

pc_book_entry pc_book_entry_at(const pc_book *book, size_t entry)
{
    if (entry >= book->count)
        return (pc_book_entry){"", "", "", PC_NO_PIECE, 0};
    const opener *found = &book->entries[entry];
    return (pc_book_entry){found->name, found->source ? found->source : "",
                           found->note ? found->note : "", found->leftover, found->step_count};
}

pc_status pc_book_find(const pc_book *book, const char *name, pc_piece leftover, size_t *entry,
                       bool *mirrored, pc_error *error)
{
    if (leftover > PC_NO_PIECE)
        return FAIL(error, PC_ERR_INPUT, "%d is not a piece", leftover);
    bool named = false;
    for (int side = 0; side < 2; side++)
        for (size_t i = 0; i < book->count; i++) {
            if (strcasecmp(book->entries[i].name, name) != 0)
                continue;
            named = true;
            if (leftover == PC_NO_PIECE || opener_leftover(&book->entries[i], side) == leftover) {
                *entry = i;
                *mirrored = side;
                return PC_OK;
            }
        }
    for (size_t i = 0; !named && *name && i < book->count; i++)
        if (strcasestr(book->entries[i].name, name))
            return FAIL(error, PC_ERR_INPUT, "the book has no opener named '%s'; it has '%s'", name,
                        book->entries[i].name);
    if (named)
        return FAIL(error, PC_ERR_INPUT, "'%s' does not start with %c in hold", name,
                    piece_letter(leftover));
    return FAIL(error, PC_ERR_INPUT, "the book has no opener named '%s'", name);
}
