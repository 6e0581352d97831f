/* Pattern text and pattern files. docs/patterns.md has the grammar. */
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>

#include "game/notation/pattern/filter.h"
#include "game/support/text_file.h"

enum { MAX_FILE_BYTES = 64 << 20, MAX_FILE_DEPTH = 8, FILE_STEPS = 10000 };

/* Where text comes from. */
typedef struct source {
    algebra *sets;
    const char *folder; /* NULL: no file may be opened */
    const struct source *includer;
    struct stat file; /* zero for text that is no file */
    int depth;
} source;

typedef struct {
    uint32_t set;
    int length;
} queues;

/* A union of many patterns. Merging equal numbers of them, as a binary counter carries, keeps a
 * long list cheap. */
typedef struct {
    set_operator how;
    uint32_t merged[32];
    uint32_t count;
    int length;
} pattern_list;

static void list_add(algebra *sets, pattern_list *list, uint32_t set)
{
    int level = 0;
    for (; list->count >> level & 1; level++)
        set = algebra_combine(sets, list->how, list->merged[level], set);
    list->merged[level] = set;
    list->count++;
}

static queues list_total(algebra *sets, const pattern_list *list)
{
    uint32_t set = NO_QUEUES;
    for (int level = 0; list->count >> level; level++)
        if (list->count >> level & 1)
            set = algebra_combine(sets, list->how, list->merged[level], set);
    return (queues){set, list->length};
}

/* The members of a set in brackets: each is a choice among pieces, usually of one. */
typedef struct {
    uint8_t choices[PC_MAX_PATTERN_LENGTH];
    int count;
} member_list;

static member_list each_of(unsigned pieces)
{
    member_list members = {0};
    for (int piece = 0; piece < PC_PIECES; piece++)
        if (pieces >> piece & 1)
            members.choices[members.count++] = (uint8_t)(1u << piece);
    return members;
}

static pc_status read_members(scanner *text, member_list *members)
{
    unsigned pieces;
    scan_spaces(text);
    if (scan_peek(text) == '^') {
        TRY(scan_choice(text, &pieces));
        *members = each_of(pieces);
        return PC_OK;
    }
    for (members->count = 0; !scan_take(text, "]");) {
        if (members->count == PC_MAX_PATTERN_LENGTH)
            return SCAN_FAIL(text, "a set has at most %d members", PC_MAX_PATTERN_LENGTH);
        pc_piece piece = scan_piece(text);
        pieces = 1u << piece;
        if (piece == PC_NO_PIECE && !scan_take(text, "["))
            return SCAN_EXPECTED(text, "a piece or ']'");
        if (piece == PC_NO_PIECE)
            TRY(scan_choice(text, &pieces));
        members->choices[members->count++] = (uint8_t)pieces;
    }
    return members->count ? PC_OK : SCAN_FAIL(text, "the set is empty");
}

/* Settles the first `open` members in every way, on top of `copies`, and adds the draws. */
static void add_draws(algebra *sets, const member_list *members, int open, uint8_t *copies,
                      pattern_list *draws)
{
    if (!open) {
        list_add(sets, draws, algebra_draw(sets, copies, draws->length));
        return;
    }
    for (int piece = 0; piece < PC_PIECES && sets->status == PC_OK; piece++)
        if (members->choices[open - 1] >> piece & 1) {
            copies[piece]++;
            add_draws(sets, members, open - 1, copies, draws);
            copies[piece]--;
        }
}

static queues draws_from(algebra *sets, const member_list *members, int count)
{
    pattern_list draws = {.how = SET_UNION, .length = count};
    uint8_t copies[PC_PIECES] = {0};
    add_draws(sets, members, members->count, copies, &draws);
    return list_total(sets, &draws);
}

static pc_status read_draw_count(scanner *text, int size, int *count)
{
    char letter = scan_peek(text);
    *count = letter == '!' ? size : 1;
    text->at += letter == '!';
    if (letter != 'p' && letter != 'P')
        return PC_OK;
    text->at++;
    scanner number = *text;
    *count = scan_number(text);
    if (*count < 0)
        return SCAN_EXPECTED(text, "the number of pieces to draw");
    if (*count < 1 || *count > size)
        return SCAN_FAIL(&number, "cannot draw %.*s from a set of %d: draw 1 to %d",
                         (int)min_size((size_t)(text->at - number.at), 20), number.at, size, size);
    return PC_OK;
}

static pc_status read_list(const source *from, scanner *text, pattern_list *list);
static pc_status read_file(const source *includer, const char *path, pattern_list *list);

static pc_status read_splice(const source *from, scanner *text, pattern_list *list)
{
    const char *close = memchr(text->at, '>', (size_t)(text->end - text->at));
    if (!close || close == text->at)
        return SCAN_EXPECTED(text, "a file name and '>'");
    if (!from->folder)
        return SCAN_FAIL(text, "pattern files cannot be read here");
    char path[PATH_MAX];
    bool absolute = *text->at == '/';
    size_t size = min_size((size_t)(close - text->at), sizeof path);
    if (snprintf(path, sizeof path, "%s%s%.*s", absolute ? "" : from->folder, absolute ? "" : "/",
                 (int)size, text->at) >= (int)sizeof path)
        return SCAN_FAIL(text, "the file name is too long");
    text->at = close + 1;
    return read_file(from, path, list);
}

static pc_status read_element(const source *from, scanner *text, queues *element)
{
    const scanner start = *text;
    pc_piece piece = scan_piece(text);
    member_list members = each_of(piece == PC_NO_PIECE ? PC_FULL_BAG : 1u << piece);
    pattern_list list = {.how = SET_UNION};
    int count = 1;
    if (piece == PC_NO_PIECE && scan_take(text, "(")) {
        TRY(scan_descend(text));
        TRY(read_list(from, text, &list));
        text->depth--;
        if (!scan_take(text, ")"))
            return SCAN_EXPECTED(text, "')'");
    } else if (piece == PC_NO_PIECE && scan_take(text, "<")) {
        TRY(read_splice(from, text, &list));
    } else {
        if (piece == PC_NO_PIECE && scan_take(text, "["))
            TRY(read_members(text, &members));
        else if (piece == PC_NO_PIECE && !scan_take(text, "*"))
            return SCAN_EXPECTED(text, "a piece (TILJSZO), '*' or '['");
        if (piece == PC_NO_PIECE)
            TRY(read_draw_count(text, members.count, &count));
        *element = draws_from(from->sets, &members, count);
        return from->sets->status;
    }
    *element = list_total(from->sets, &list);
    return list.count ? from->sets->status : SCAN_FAIL(&start, "there is no pattern in this");
}

/* The elements of one pattern, not yet chained. */
typedef struct {
    uint32_t sets[PC_MAX_PATTERN_LENGTH];
    int count, length;
} element_list;

static pc_status append(element_list *elements, queues element, const scanner *text)
{
    elements->length += element.length;
    if (elements->length > PC_MAX_PATTERN_LENGTH)
        return SCAN_FAIL(text, "a pattern has at most %d pieces", PC_MAX_PATTERN_LENGTH);
    elements->sets[elements->count++] = element.set;
    return PC_OK;
}

/* Chains the elements from `first` on into one. From the right, each is copied only once. */
static void chain_from(algebra *sets, element_list *elements, int first)
{
    for (; elements->count > first + 1; elements->count--) {
        uint32_t *last = &elements->sets[elements->count - 1];
        last[-1] = algebra_chain(sets, last[-1], *last);
    }
}

static pc_status read_quiz(algebra *sets, scanner *text, element_list *elements)
{
    for (; scan_peek(text) && scan_peek(text) != ';'; text->at++) {
        pc_piece piece = piece_from_letter(*text->at);
        member_list members = each_of(*text->at == '*' ? PC_FULL_BAG : 1u << piece);
        if (members.count)
            TRY(append(elements, draws_from(sets, &members, 1), text));
    }
    return PC_OK;
}

static pc_status read_elements(const source *from, scanner *text, element_list *elements)
{
    bool quoted = scan_take(text, "'");
    if (scan_take(text, "#Q="))
        return read_quiz(from->sets, text, elements);
    for (int after_comma = 0;;) {
        if (scan_take(text, ",")) {
            after_comma = elements->count;
        } else if (scan_peek(text) == '{') {
            if (elements->count == after_comma)
                return SCAN_FAIL(text, "a filter needs pieces between it and the comma before");
            text->at++;
            chain_from(from->sets, elements, after_comma);
            TRY(filter_apply(from->sets, text, &elements->sets[after_comma]));
        } else if (quoted && scan_take(text, "'")) {
            quoted = false;
        } else if (strchr(";:#)", scan_peek(text))) {
            break;
        } else {
            queues element;
            TRY(read_element(from, text, &element));
            TRY(append(elements, element, text));
        }
    }
    return quoted && scan_peek(text) != '#' ? SCAN_EXPECTED(text, "a closing quote") : PC_OK;
}

static pc_status read_list(const source *from, scanner *text, pattern_list *list)
{
    do {
        element_list elements = {0};
        const scanner start = *text;
        TRY(read_elements(from, text, &elements));
        /* On a command line, solution-finder splits at ';' before it looks for comments. */
        if (scan_peek(text) == '#')
            while (scan_peek(text) && (from->depth || scan_peek(text) != ';'))
                text->at++;
        if (!elements.count)
            continue;
        if (list->count && list->length != elements.length)
            return SCAN_FAIL(&start, "this pattern has %d pieces, but those before it have %d",
                             elements.length, list->length);
        list->length = elements.length;
        chain_from(from->sets, &elements, 0);
        list_add(from->sets, list, elements.sets[0]);
        TRY(from->sets->status);
    } while (scan_take(text, ";") || scan_take(text, ":"));
    return PC_OK;
}

static pc_status read_line(const source *from, text_span line, pattern_list *list)
{
    text_span kept = span_trim(line);
    scanner text = {line.start, kept.start, kept.start + kept.length, 0, from->sets->error};
    /* Quotes round the whole list, as a Windows shell leaves them or a spreadsheet adds them. */
    size_t size = kept.length;
    if (size > 1 && strchr("'\"", *text.at) &&
        memchr(text.at + 1, *text.at, size - 1) == text.end - 1) {
        text.at++;
        text.end--;
    }
    TRY(read_list(from, &text, list));
    return scan_peek(&text) ? SCAN_FAIL(&text, "this ')' closes nothing") : PC_OK;
}

/* Scripts write files of a million single queues, which are better sorted than merged one by one.
 * Appends the line's pieces if it is such a queue, of the length that the list has. */
static bool take_plain_queue(text_span line, int length, byte_buffer *plain)
{
    pc_piece pieces[PC_MAX_PATTERN_LENGTH];
    int count = 0;
    for (const char *text = line.start; text < line.start + line.length; text++) {
        if (*text == ',' || *text == ' ')
            continue;
        if (count == length || (pieces[count++] = piece_from_letter(*text)) == PC_NO_PIECE)
            return false;
    }
    if (count == length)
        buffer_append(plain, pieces, (size_t)count);
    return count == length;
}

static pc_status read_lines(const source *from, const char *text, pattern_list *list)
{
    pc_error *error = from->sets->error;
    byte_buffer plain = {0};
    pc_status status = PC_OK;
    bool numbered = from->depth || strchr(text, '\n');
    for (size_t number = 1; *text && status == PC_OK; number++) {
        text_span line = text_take_line(&text);
        if (!list->count || !take_plain_queue(line, list->length, &plain))
            status = read_line(from, line, list);
        if (status != PC_OK && numbered)
            error_prefix(error, "line %zu", number);
    }
    if (status == PC_OK && plain.failed)
        status = FAIL_MEMORY(error);
    if (status == PC_OK && plain.size) {
        size_t count = plain.size / (size_t)list->length;
        list_add(from->sets, list,
                 algebra_list(from->sets, list->how, plain.data, count, list->length));
        status = from->sets->status;
    }
    buffer_free(&plain);
    return status;
}

static pc_status read_file(const source *includer, const char *path, pattern_list *list)
{
    algebra *sets = includer->sets;
    char folder[PATH_MAX] = ".";
    const char *slash = strrchr(path, '/');
    if (slash)
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
    source from = {sets, folder, includer, .depth = includer->depth + 1};
    if (stat(path, &from.file) == 0)
        for (const source *outer = includer; outer && outer->depth; outer = outer->includer)
            if (outer->file.st_dev == from.file.st_dev && outer->file.st_ino == from.file.st_ino)
                return FAIL(sets->error, PC_ERR_INPUT, "%s includes itself", path);
    if (from.depth > MAX_FILE_DEPTH)
        return FAIL(sets->error, PC_ERR_LIMIT, "pattern files are nested more than %d deep",
                    MAX_FILE_DEPTH);
    byte_buffer text = {0};
    pc_status status = text_file_read(path, MAX_FILE_BYTES, &text, sets->error);
    if (status == PC_OK) {
        algebra_spend(sets, FILE_STEPS + text.size / 8);
        status = sets->status ? sets->status : read_lines(&from, buffer_text(&text), list);
        if (status == PC_OK && !list->count)
            status = FAIL(sets->error, PC_ERR_INPUT, "the file holds no pattern");
        if (status != PC_OK)
            error_prefix(sets->error, "%s", path);
    }
    buffer_free(&text);
    return status;
}

static pc_status finish(algebra *sets, pc_status status, const pattern_list *list,
                        pc_pattern **pattern)
{
    if (status != PC_OK)
        sets->status = status;
    return algebra_finish(sets, list_total(sets, list).set, pattern);
}

pc_status pc_pattern_parse(const char *text, const char *folder, pc_pattern **pattern,
                           pc_error *error)
{
    algebra sets = algebra_start(error);
    pattern_list list = {.how = SET_SUM};
    pc_status status =
        read_lines(&(source){.sets = &sets, .folder = folder}, text ? text : "", &list);
    if (status != PC_OK)
        error_prefix(error, "pattern");
    return finish(&sets, status, &list, pattern);
}

pc_status pc_pattern_read(const char *path, pc_pattern **pattern, pc_error *error)
{
    algebra sets = algebra_start(error);
    pattern_list list = {.how = SET_SUM};
    return finish(&sets, read_file(&(source){.sets = &sets}, path, &list), &list, pattern);
}
