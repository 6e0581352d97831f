/* Each expression is compiled to its truth table over every undealt bag and set of leftovers. */
#include "game/notation/pattern/saves.h"

#include <stdlib.h>
#include <string.h>

#include "game/notation/pattern/regex.h"

enum {
    BAGS = PC_FULL_BAG + 1,
    SET_WORDS = 256 / 64,
    MAX_LEFTOVER = PC_PIECES + 1,
    MAX_TEXT_BYTES = 4096
};

typedef struct {
    uint64_t holds[BAGS][SET_WORDS]; /* a bit for each unplayed_set */
} truth_table;

struct pc_saves {
    int count;
    char *labels[PC_MAX_SAVES];
    truth_table tables[PC_MAX_SAVES];
};

static bool holds(const truth_table *table, unplayed_set unplayed, uint8_t undealt)
{
    return table->holds[undealt][unplayed / 64] >> unplayed % 64 & 1;
}

/* Makes the row true for the sets that have a member in `good`. */
static void fill_row(uint64_t row[SET_WORDS], unsigned good)
{
    static const uint64_t sets_with[] = {0xaaaaaaaaaaaaaaaa, 0xcccccccccccccccc,
                                         0xf0f0f0f0f0f0f0f0, 0xff00ff00ff00ff00,
                                         0xffff0000ffff0000, 0xffffffff00000000};
    uint64_t low = 0;
    for (int piece = 0; piece < 6; piece++)
        low |= good >> piece & 1 ? sets_with[piece] : 0;
    for (unsigned word = 0; word < SET_WORDS; word++)
        row[word] = word & good >> 6 ? UINT64_MAX : low;
}

/* What a leftover must be: among `matches` of its length if there are `sets`, and with at least the
 * `copies` of each piece. */
typedef struct {
    int copies[PC_PIECES];
    const algebra *sets;
    uint32_t matches[MAX_LEFTOVER + 1];
} wish;

static bool is_wished(const wish *wanted, int undealt, int unplayed)
{
    uint32_t rest = wanted->matches[bag_size((pc_bag)undealt) + (unplayed != PC_NO_PIECE)];
    for (int turn = 0; turn < PC_PIECES; turn++) {
        pc_piece piece = listing_order[turn];
        int copies = (undealt >> piece & 1) + (piece == unplayed);
        if (copies < wanted->copies[piece])
            return false;
        while (wanted->sets && copies--)
            rest = algebra_node(wanted->sets, rest).next[piece];
    }
    return !wanted->sets || rest != NO_QUEUES;
}

static void tabulate(const wish *wanted, truth_table *table)
{
    for (int undealt = 0; undealt < BAGS; undealt++) {
        unsigned good = 0;
        for (int unplayed = 0; unplayed <= PC_NO_PIECE; unplayed++)
            good |= (unsigned)is_wished(wanted, undealt, unplayed) << unplayed;
        fill_row(table->holds[undealt], good);
    }
}

static pc_status read_regex(scanner *text, algebra *sets, truth_table *table)
{
    piece_regex regex;
    TRY(regex_read(text, &regex));
    wish wanted = {.sets = sets};
    for (int length = 0; length <= MAX_LEFTOVER; length++)
        wanted.matches[length] = regex_matches(sets, &regex, 0, length, length);
    tabulate(&wanted, table);
    return sets->status;
}

static pc_status read_pieces(scanner *text, truth_table *table)
{
    wish wanted = {0};
    const char *start = text->at;
    for (pc_piece piece; (piece = scan_piece(text)) != PC_NO_PIECE;)
        wanted.copies[piece]++;
    if (text->at == start)
        return SCAN_EXPECTED(text, "pieces (TILJSZO), '^', '!', '(' or '/'");
    tabulate(&wanted, table);
    return PC_OK;
}

/* `^E`: some leftover, taken alone, fails E. */
static void avoid(truth_table *table)
{
    for (int undealt = 0; undealt < BAGS; undealt++) {
        unsigned good = 0;
        for (int unplayed = 0; unplayed <= PC_NO_PIECE; unplayed++)
            if (!holds(table, (unplayed_set)(1u << unplayed), (uint8_t)undealt))
                good |= 1u << unplayed;
        fill_row(table->holds[undealt], good);
    }
}

static pc_status read_logic(scanner *text, algebra *sets, truth_table *table);

static pc_status read_term(scanner *text, algebra *sets, truth_table *table)
{
    TRY(scan_descend(text));
    if (scan_take(text, "!")) {
        TRY(read_term(text, sets, table));
        for (int undealt = 0; undealt < BAGS; undealt++)
            for (int word = 0; word < SET_WORDS; word++)
                table->holds[undealt][word] ^= UINT64_MAX;
    } else if (scan_take(text, "^")) {
        TRY(read_term(text, sets, table));
        avoid(table);
    } else if (scan_take(text, "(")) {
        TRY(read_logic(text, sets, table));
        if (!scan_take(text, ")"))
            return SCAN_EXPECTED(text, "'&&', '||' or ')'");
    } else if (scan_take(text, "/")) {
        TRY(read_regex(text, sets, table));
    } else {
        TRY(read_pieces(text, table));
    }
    text->depth--;
    return PC_OK;
}

static pc_status read_logic(scanner *text, algebra *sets, truth_table *table)
{
    TRY(read_term(text, sets, table));
    for (bool both; (both = scan_take(text, "&&")) || scan_take(text, "||");) {
        truth_table other;
        TRY(read_term(text, sets, &other));
        for (int undealt = 0; undealt < BAGS; undealt++)
            for (int word = 0; word < SET_WORDS; word++) {
                uint64_t *bits = &table->holds[undealt][word];
                uint64_t others = other.holds[undealt][word];
                *bits = both ? *bits & others : *bits | others;
            }
    }
    return PC_OK;
}

static pc_status read_expressions(scanner *text, algebra *sets, pc_saves *saves)
{
    do {
        if (saves->count == PC_MAX_SAVES)
            return SCAN_FAIL(text, "there may be at most %d expressions", PC_MAX_SAVES);
        scan_spaces(text);
        const char *label = text->at;
        TRY(read_logic(text, sets, &saves->tables[saves->count]));
        const char *end = text->at;
        if (scan_take(text, "#")) {
            scan_spaces(text);
            const char *given = text->at;
            text->at = strchrnul(given, ',');
            label = text->at > given ? given : label;
            end = text->at > given ? text->at : end;
        }
        while (end[-1] == ' ')
            end--;
        char *copy = strndup(label, (size_t)(end - label));
        if (!copy)
            return FAIL_MEMORY(text->error);
        saves->labels[saves->count++] = copy;
    } while (scan_take(text, ","));
    return scan_peek(text) ? SCAN_EXPECTED(text, "'&&', '||', '#' or ','") : PC_OK;
}

pc_status pc_saves_parse(const char *text, pc_saves **saves, pc_error *error)
{
    *saves = NULL;
    text = text ? text : "";
    size_t size = strlen(text);
    if (size > MAX_TEXT_BYTES)
        return FAIL(error, PC_ERR_LIMIT, "save expressions have at most %d bytes", MAX_TEXT_BYTES);
    pc_saves *made = calloc(1, sizeof *made);
    if (!made)
        return FAIL_MEMORY(error);
    algebra sets = algebra_start(error);
    pc_status status = read_expressions(&(scanner){text, text, text + size, 0, error}, &sets, made);
    algebra_free(&sets);
    if (status != PC_OK) {
        error_prefix(error, "save expression");
        pc_saves_free(made);
        return status;
    }
    *saves = made;
    return PC_OK;
}

void pc_saves_free(pc_saves *saves)
{
    for (int i = 0; saves && i < saves->count; i++)
        free(saves->labels[i]);
    free(saves);
}

int pc_saves_count(const pc_saves *saves)
{
    return saves->count;
}

const char *pc_saves_label(const pc_saves *saves, int index)
{
    return saves->labels[index];
}

uint32_t saves_met(const pc_saves *saves, unplayed_set unplayed, uint8_t undealt)
{
    uint32_t met = 0;
    for (int i = 0; unplayed && i < saves->count; i++)
        met |= (uint32_t)holds(&saves->tables[i], unplayed, undealt) << i;
    return met;
}
