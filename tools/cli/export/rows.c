#include "tools/cli/export/rows.h"

#include <errno.h>
#include <stdlib.h>

#include "game/notation/field/field_text.h"
#include "tools/cli/preview/wording.h"
#include "tools/cli/sheet.h"
#include "tools/cli/verb.h"

enum { FLUSH_BYTES = 1 << 16 };

static void put(row_stream *rows, const char *text)
{
    buffer_append(&rows->pending, text, strlen(text));
}

static void start_cell(row_stream *rows, const char *name)
{
    bool is_first = rows->pending.size == rows->row_start;
    if (rows->as_json) {
        put(rows, is_first ? "{\"" : ",\"");
        put(rows, name);
        put(rows, "\":");
        return;
    }
    if (!rows->count)
        buffer_printf(&rows->names, "%s%s", is_first ? "" : ",", name);
    if (!is_first)
        put(rows, ",");
}

void row_word(row_stream *rows, const char *name, const char *word)
{
    start_cell(rows, name);
    if (rows->as_json)
        put(rows, "\"");
    put(rows, word);
    if (rows->as_json)
        put(rows, "\"");
}

/* `cell` is from malloc, or NULL if that failed. */
static void put_owned(row_stream *rows, const char *name, char *cell)
{
    start_cell(rows, name);
    put(rows, cell ? cell : "");
    rows->pending.failed |= !cell;
    free(cell);
}

/* NULL if out of memory. */
static char *quoted(const char *text, bool as_json)
{
    char *cell = NULL;
    if (as_json) {
        json_t *string = json_text(text);
        cell = json_dumps(string, JSON_ENCODE_ANY);
        json_decref(string);
        return cell;
    }
    size_t size;
    FILE *memory = open_memstream(&cell, &size);
    if (memory)
        sheet_write_cell(memory, text, ',');
    if (memory && fclose(memory) == 0)
        return cell;
    free(cell);
    return NULL;
}

void row_text(row_stream *rows, const char *name, const char *text)
{
    if (!text[strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789")]) {
        row_word(rows, name, text);
        return;
    }
    put_owned(rows, name, quoted(text, rows->as_json));
}

/* printf would take most of an export's time. */
void row_number(row_stream *rows, const char *name, uint64_t number)
{
    char digits[20], *end = digits + sizeof digits, *at = end;
    do
        *--at = (char)('0' + number % 10);
    while (number /= 10);
    start_cell(rows, name);
    buffer_append(&rows->pending, at, (size_t)(end - at));
}

void row_real(row_stream *rows, const char *name, double number)
{
    start_cell(rows, name);
    buffer_printf(&rows->pending, "%.10g", number);
}

void row_flag(row_stream *rows, const char *name, bool flag)
{
    start_cell(rows, name);
    put(rows, flag ? "true" : "false");
}

void row_pieces(row_stream *rows, const char *name, const pc_piece *pieces, size_t count)
{
    char letters[PC_MAX_TO_GO + 1] = "";
    for (size_t i = 0; i < count; i++)
        letters[i] = piece_letter(pieces[i]);
    row_word(rows, name, letters);
}

void row_bag(row_stream *rows, const char *name, pc_bag bag)
{
    char letters[PC_PIECES + 1];
    bag_text(bag, letters);
    row_word(rows, name, letters);
}

void row_picture(row_stream *rows, const char *name, const picture *image)
{
    char text[PICTURE_TEXT_BYTES];
    picture_text(image, text);
    row_word(rows, name, text);
}

void row_board(row_stream *rows, const char *name, bitboard board)
{
    picture image = picture_of_board(board);
    row_picture(rows, name, &image);
}

void row_move(row_stream *rows, const char *name, pc_move move)
{
    if (!rows->as_json) {
        row_text(rows, name, move_phrase(move).text);
        return;
    }
    json_t *object = move_to_json(move);
    put_owned(rows, name, json_dumps(object, JSON_ENCODE_ANY | JSON_COMPACT));
    json_decref(object);
}

void row_chance(row_stream *rows, uint64_t solved, uint64_t total)
{
    row_number(rows, "solved", solved);
    row_number(rows, "total", total);
}

pc_status rows_flush(row_stream *rows, pc_error *error)
{
    if (rows->pending.failed || rows->names.failed)
        return FAIL_MEMORY(error);
    if (rows->names.size)
        fprintf(rows->out, "%s\n", buffer_text(&rows->names));
    if (rows->pending.size)
        fwrite(rows->pending.data, 1, rows->pending.size, rows->out);
    rows->names.size = rows->pending.size = rows->row_start = 0;
    if (ferror(rows->out))
        return FAIL(error, PC_ERR_SYSTEM, "cannot write the rows: %s", strerror(errno));
    return job_check(rows->work, error);
}

pc_status row_end(row_stream *rows, pc_error *error)
{
    put(rows, rows->as_json ? "}\n" : "\n");
    rows->row_start = rows->pending.size;
    rows->count++;
    return rows->pending.size < FLUSH_BYTES && !rows->pending.failed ? PC_OK
                                                                     : rows_flush(rows, error);
}

void rows_free(row_stream *rows)
{
    buffer_free(&rows->names);
    buffer_free(&rows->pending);
}
