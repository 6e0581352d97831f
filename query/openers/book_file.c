/* Reading a book: `[name]` starts an entry, and `key = value` lines follow. */
#include <stdlib.h>
#include <strings.h>
#include <xxhash.h>

#include "game/support/key_set.h"
#include "game/support/text.h"
#include "pcbase/notation.h"
#include "query/openers/book.h"
#include "query/solve/paths/glue.h"

typedef struct {
    pc_book *book;
    size_t capacity;
    opener *entry; /* being read, or NULL */
    int line, entry_line;
    bool has_leftover;
    bool stack_known; /* no free goal has come yet */
    bitboard stack;   /* what the steps so far leave */
    int pieces;       /* the most that they take */
} book_reader;

static pc_status finish_entry(book_reader *reader, pc_error *error)
{
    const opener *entry = reader->entry;
    if (!entry)
        return PC_OK;
    int line = reader->line;
    reader->line = reader->entry_line;
    if (!entry->step_count)
        return FAIL(error, PC_ERR_INPUT, "'%s' has no shape and no goal", entry->name);
    if (entry->pattern && entry->leftover != PC_NO_PIECE)
        return FAIL(error, PC_ERR_INPUT, "'%s' has both a leftover and a pattern", entry->name);
    for (const opener *other = reader->book->entries; other < entry; other++)
        if (other->leftover == entry->leftover && strcasecmp(other->name, entry->name) == 0)
            return FAIL(error, PC_ERR_INPUT, "'%s' is in the book twice", entry->name);
    reader->line = line;
    return PC_OK;
}

static pc_status start_entry(book_reader *reader, char *heading, pc_error *error)
{
    TRY(finish_entry(reader, error));
    size_t length = strlen(heading);
    if (heading[length - 1] != ']')
        return FAIL(error, PC_ERR_INPUT, "the name has no closing ']'");
    heading[length - 1] = '\0';
    const char *name = text_trim(heading + 1);
    if (!*name || strlen(name) >= PC_OPENER_NAME_BYTES)
        return FAIL(error, PC_ERR_INPUT, "a name takes 1 to %d bytes", PC_OPENER_NAME_BYTES - 1);
    pc_book *book = reader->book;
    if (book->count == MAX_BOOK_ENTRIES)
        return FAIL(error, PC_ERR_LIMIT, "a book holds at most %d openers", MAX_BOOK_ENTRIES);
    TRY(ARRAY_REACH(book->entries, reader->capacity, book->count, &book->work, error));
    opener *entry = &book->entries[book->count++];
    *entry = (opener){.leftover = PC_NO_PIECE};
    memcpy(entry->name, name, strlen(name) + 1);
    *reader = (book_reader){book,         reader->capacity, entry,
                            reader->line, reader->line,     .stack_known = true};
    return PC_OK;
}

static pc_status add_step(book_reader *reader, step_kind kind, book_step **step, pc_error *error)
{
    opener *entry = reader->entry;
    if (entry->step_count && opener_ends_in_clear(entry))
        return FAIL(error, PC_ERR_INPUT, "nothing can follow a perfect clear");
    if (entry->step_count == PC_MAX_BOOK_STEPS)
        return FAIL(error, PC_ERR_LIMIT, "an opener has at most %d steps", PC_MAX_BOOK_STEPS);
    *step = &entry->steps[entry->step_count++];
    (*step)->kind = kind;
    return PC_OK;
}

static pc_status count_pieces(book_reader *reader, int pieces, pc_error *error)
{
    reader->pieces += pieces;
    if (reader->pieces > PC_MAX_TO_GO)
        return FAIL(error, PC_ERR_LIMIT, "an opener takes at most %d pieces", PC_MAX_TO_GO);
    return PC_OK;
}

/* A shape with no grey cells is laid over the stack. */
static pc_status fit_shape(const book_reader *reader, tiling *way, pc_error *error)
{
    if (tiling_height(way) > PC_BOOK_ROWS)
        return FAIL(error, PC_ERR_LIMIT, "the shape is %d rows high; the most is %d",
                    tiling_height(way), PC_BOOK_ROWS);
    if (!reader->stack_known)
        return PC_OK;
    if (!way->start && !(tiling_cells(way) & reader->stack))
        way->start = reader->stack;
    if (stack_of(way->start) == reader->stack)
        return PC_OK;
    char rows[PICTURE_TEXT_BYTES];
    picture left = picture_of_board(reader->stack);
    picture_text(&left, rows);
    return FAIL(error, PC_ERR_INPUT, "the shape is not drawn on the board as it then stands: %s",
                reader->stack ? rows : "empty");
}

static pc_status read_shape(book_reader *reader, char *value, pc_error *error)
{
    book_step *step = NULL;
    TRY(add_step(reader, STEP_SHAPE, &step, error));
    TRY(glue_text(value, &reader->book->work, &step->ways, error));
    if (!step->ways.count || !step->ways.items[0].count)
        return FAIL(error, PC_ERR_INPUT, "the shape has no coloured piece");
    for (size_t i = 0; i < step->ways.count; i++)
        TRY(fit_shape(reader, &step->ways.items[i], error));
    step->pieces = step->ways.items[0].count;
    reader->stack = stack_of(tiling_cells(step->ways.items));
    reader->stack_known = true;
    return count_pieces(reader, step->pieces, error);
}

static feat feat_named(const char *word)
{
    for (feat known = FEAT_TSM; known < FEATS; known++)
        if (strcasecmp(word, feat_names[known]) == 0)
            return known;
    return FEAT_NONE;
}

static pc_status read_with(book_reader *reader, char *value, pc_error *error)
{
    opener *entry = reader->entry;
    book_step *step = &entry->steps[entry->step_count ? entry->step_count - 1 : 0];
    if (!entry->step_count || step->kind != STEP_SHAPE || step->wanted != FEAT_NONE)
        return FAIL(error, PC_ERR_INPUT, "'with' must come once, after a shape");
    step->wanted = feat_named(value);
    if (step->wanted == FEAT_NONE)
        return FAIL(error, PC_ERR_INPUT, "'%s' is not tsm, tss, tsd, tst or quad", value);
    return PC_OK;
}

/* 0 unless the word is one digit from 1 to `most`. */
static int small_number(const char *word, int most)
{
    return word && word[0] >= '1' && word[0] <= '0' + most && !word[1] ? word[0] - '0' : 0;
}

static pc_status read_clear(book_reader *reader, char *const *words, pc_error *error)
{
    book_step *step = NULL;
    TRY(add_step(reader, STEP_CLEAR, &step, error));
    step->lines = small_number(words[1], PC_BOOK_ROWS);
    step->exact = words[2] && strcasecmp(words[2], "exact") == 0;
    if (!step->lines || words[step->exact ? 3 : 2])
        return FAIL(error, PC_ERR_INPUT, "write 'pc LINES' or 'pc LINES exact', with 1 to %d lines",
                    PC_BOOK_ROWS);
    if (!reader->stack_known)
        return count_pieces(reader, MAX_CLEAR_PIECES, error);
    bitboard settled = 0;
    TRY(board_accept(board_public(reader->stack, step->lines), &settled, error));
    int to_go = board_to_go(settled, step->lines);
    if (to_go > MAX_CLEAR_PIECES)
        return FAIL(error, PC_ERR_LIMIT, "this clear takes %d pieces; the most in a book is %d",
                    to_go, MAX_CLEAR_PIECES);
    return count_pieces(reader, to_go, error);
}

static pc_status read_goal(book_reader *reader, char *value, pc_error *error)
{
    char *rest = NULL, *words[4] = {strtok_r(value, " \t", &rest)};
    for (size_t i = 1; i < COUNT_OF(words); i++)
        words[i] = strtok_r(NULL, " \t", &rest);
    if (strcasecmp(words[0], "pc") == 0)
        return read_clear(reader, words, error);
    book_step *step = NULL;
    TRY(add_step(reader, STEP_FEAT, &step, error));
    step->wanted = feat_named(words[0]);
    if (step->wanted == FEAT_NONE)
        return FAIL(error, PC_ERR_INPUT, "'%s' is not tsm, tss, tsd, tst, quad or pc", words[0]);
    step->pieces = words[1] ? small_number(words[2], MAX_GOAL_PIECES) : 1;
    if (!step->pieces || words[3] || (words[1] && strcasecmp(words[1], "within") != 0))
        return FAIL(error, PC_ERR_INPUT, "write '%s' or '%s within PIECES', with 1 to %d pieces",
                    words[0], words[0], MAX_GOAL_PIECES);
    reader->stack_known = false;
    return count_pieces(reader, step->pieces, error);
}

static pc_status read_leftover(book_reader *reader, char *value, pc_error *error)
{
    if (reader->has_leftover)
        return FAIL(error, PC_ERR_INPUT, "the leftover is given twice");
    reader->has_leftover = true;
    return pc_parse_piece(value, &reader->entry->leftover, error);
}

static pc_status read_pattern(book_reader *reader, char *value, pc_error *error)
{
    if (reader->entry->pattern)
        return FAIL(error, PC_ERR_INPUT, "the pattern is given twice");
    return pc_pattern_parse(value, NULL, &reader->entry->pattern, error);
}

static pc_status keep_text(char **kept, const char *key, const char *value, pc_error *error)
{
    if (*kept)
        return FAIL(error, PC_ERR_INPUT, "the %s is given twice", key);
    *kept = strdup(value);
    return *kept ? PC_OK : FAIL_MEMORY(error);
}

static pc_status read_setting(book_reader *reader, char *line, pc_error *error)
{
    static const struct {
        const char *key;
        pc_status (*read)(book_reader *reader, char *value, pc_error *error);
    } readers[] = {{"shape", read_shape},
                   {"with", read_with},
                   {"goal", read_goal},
                   {"leftover", read_leftover},
                   {"pattern", read_pattern}};
    char *equals = strchr(line, '=');
    if (!equals)
        return FAIL(error, PC_ERR_INPUT, "expected '[name]' or 'key = value'");
    *equals = '\0';
    char *key = text_trim(line), *value = text_trim(equals + 1);
    if (!reader->entry)
        return FAIL(error, PC_ERR_INPUT, "'%s' comes before the first '[name]'", key);
    if (!*value)
        return FAIL(error, PC_ERR_INPUT, "'%s' has no value", key);
    if (strcasecmp(key, "source") == 0)
        return keep_text(&reader->entry->source, "source", value, error);
    if (strcasecmp(key, "note") == 0)
        return keep_text(&reader->entry->note, "note", value, error);
    for (size_t i = 0; i < COUNT_OF(readers); i++)
        if (strcasecmp(key, readers[i].key) == 0)
            return readers[i].read(reader, value, error);
    return FAIL(error, PC_ERR_INPUT,
                "'%s' is not shape, with, goal, leftover, pattern, source or note", key);
}

static pc_status read_lines(book_reader *reader, char *text, pc_error *error)
{
    for (bool is_first = true; text;) {
        char *line = text_trim(strsep(&text, "\n"));
        reader->line++;
        if (!*line || *line == '#')
            continue;
        bool is_title = is_first && !strpbrk(line, "[]=");
        is_first = false;
        if (!is_title)
            TRY(*line == '[' ? start_entry(reader, line, error)
                             : read_setting(reader, line, error));
    }
    if (!reader->entry) {
        reader->line = 1;
        return FAIL(error, PC_ERR_INPUT, "the book has no opener");
    }
    return finish_entry(reader, error);
}

pc_status book_parse(const char *text, const char *label, pc_book **book, pc_error *error)
{
    book_reader reader = {.book = calloc(1, sizeof(pc_book))};
    char *copy = strdup(text);
    if (reader.book)
        reader.book->text = strdup(text);
    pc_status status = copy && reader.book && reader.book->text ? PC_OK : FAIL_MEMORY(error);
    if (status == PC_OK) {
        job_set_limits(&reader.book->work, &(pc_limits){.threads = 1});
        reader.book->hash = XXH3_64bits(text, strlen(text));
        status = read_lines(&reader, copy, error);
    }
    free(copy);
    if (status == PC_OK) {
        *book = reader.book;
        return PC_OK;
    }
    error_prefix(error, "%s, line %d", label, reader.line);
    pc_book_close(reader.book);
    return status;
}
