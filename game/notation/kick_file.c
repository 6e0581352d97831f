#include "game/notation/kick_file.h"

#include <stdlib.h>
#include <xxhash.h>

#include "game/support/text.h"

static const char FACING_LETTERS[] = "NESW";

enum { TURN_KEYS = PC_PIECES * FACINGS * FACINGS, NO_KEY = -1 };

/* A key numbers one turn of one piece, in the order of rule_set.turns. */
typedef struct {
    rule_set *rules;
    int line_of[TURN_KEYS]; /* 0 if the key is missing */
    int same_as[TURN_KEYS];
} kick_parser;

static kick_list *list_of(rule_set *rules, int key)
{
    return &rules->turns[key / (FACINGS * FACINGS)][key / FACINGS % FACINGS][key % FACINGS];
}

/* How many quarter turns clockwise. */
static int key_quarters(int key)
{
    return (key % FACINGS - key / FACINGS % FACINGS + FACINGS) % FACINGS;
}

typedef struct {
    char text[5];
} key_name;

static key_name name_of(int key)
{
    return (key_name){{piece_letter((pc_piece)(key / (FACINGS * FACINGS))), '.',
                       FACING_LETTERS[key / FACINGS % FACINGS], FACING_LETTERS[key % FACINGS]}};
}

static pc_status parse_key(const char *text, int *key, pc_error *error)
{
    if (strlen(text) == 4 && text[1] == '.') {
        pc_piece piece = piece_from_letter(text[0]);
        const char *from = strchr(FACING_LETTERS, text[2]), *to = strchr(FACING_LETTERS, text[3]);
        if (piece != PC_NO_PIECE && from && to && from != to) {
            *key = (piece * FACINGS + (int)(from - FACING_LETTERS)) * FACINGS +
                   (int)(to - FACING_LETTERS);
            return PC_OK;
        }
    }
    return FAIL(error, PC_ERR_INPUT, "'%.20s' is not a turn such as L.NE", text);
}

/* Reads a number and the character after it. */
static bool parse_offset(const char **text, char after, long *offset)
{
    char *end;
    *offset = strtol(*text, &end, 10);
    if (end == *text || *end != after)
        return false;
    *text = end + 1;
    return true;
}

static pc_status parse_kicks(const char *text, kick_list *list, pc_error *error)
{
    do {
        const char *start = text;
        bool opened = *text == '(';
        bool full_spin = opened && text[1] == '@';
        text += opened + full_spin;
        long dx, dy;
        if (!opened || !parse_offset(&text, ',', &dx) || !parse_offset(&text, ')', &dy))
            return FAIL(error, PC_ERR_INPUT, "expected a kick such as (-1,2) at '%.20s'", start);
        if (dx < -MAX_KICK_OFFSET || dx > MAX_KICK_OFFSET || dy < -MAX_KICK_OFFSET ||
            dy > MAX_KICK_OFFSET)
            return FAIL(error, PC_ERR_INPUT, "the kick (%ld,%ld) is past the limit of %d cells", dx,
                        dy, MAX_KICK_OFFSET);
        if (list->count == MAX_KICKS)
            return FAIL(error, PC_ERR_INPUT, "a turn may have at most %d kicks", MAX_KICKS);
        list->kicks[list->count++] = (kick){(int8_t)dx, (int8_t)dy, full_spin};
    } while (*text);
    return PC_OK;
}

/* Not toupper: in a Turkish locale, that of i is no I. */
static void keep_capitals_without_spaces(char *line)
{
    for (const char *at = line; *at; at++)
        if (*at > ' ' || !strchr(WHITESPACE, *at))
            *line++ = (char)(*at >= 'a' && *at <= 'z' ? *at - 'a' + 'A' : *at);
    *line = '\0';
}

static pc_status parse_line(void *context, char *line, int number, pc_error *error)
{
    kick_parser *parser = context;
    if (*line == '#' || *line == '!')
        return PC_OK;
    keep_capitals_without_spaces(line);
    char *value = strpbrk(line, "=:");
    if (!value)
        return FAIL(error, PC_ERR_INPUT, "expected an entry such as L.NE=(0,0)(-1,0)");
    *value++ = '\0';
    if (strcmp(line, "DROP") == 0 && strcmp(value, "HARD") == 0) {
        parser->rules->hard_drop_only = true;
        return PC_OK;
    }
    int key;
    TRY(parse_key(line, &key, error));
    if (parser->line_of[key])
        return FAIL(error, PC_ERR_INPUT, "%s is already on line %d", line, parser->line_of[key]);
    parser->line_of[key] = number;
    parser->same_as[key] = NO_KEY;
    parser->rules->half_turns |= key_quarters(key) == 2;
    if (*value == '&')
        return parse_key(value + 1, &parser->same_as[key], error);
    return parse_kicks(value, list_of(parser->rules, key), error);
}

static pc_status resolve(kick_parser *parser, int key, pc_error *error)
{
    if (!parser->line_of[key])
        return FAIL(error, PC_ERR_INPUT,
                    "%s is missing: give all 56 quarter turns, and all 28 half turns or none",
                    name_of(key).text);
    int source = key;
    for (int steps = 0; parser->same_as[source] != NO_KEY; steps++) {
        source = parser->same_as[source];
        if (!parser->line_of[source])
            return FAIL(error, PC_ERR_INPUT, "line %d: %s refers to %s, which is missing",
                        parser->line_of[key], name_of(key).text, name_of(source).text);
        if (steps > TURN_KEYS)
            return FAIL(error, PC_ERR_INPUT, "line %d: %s leads to references in a circle",
                        parser->line_of[key], name_of(key).text);
    }
    *list_of(parser->rules, key) = *list_of(parser->rules, source);
    return PC_OK;
}

pc_status kick_file_parse(const char *text, rule_set *rules, pc_error *error)
{
    *rules = (rule_set){0};
    kick_parser parser = {.rules = rules};
    TRY(text_parse_lines(text, parse_line, &parser, error));
    for (int key = 0; key < TURN_KEYS; key++) {
        if (rules->hard_drop_only && parser.line_of[key])
            return FAIL(error, PC_ERR_INPUT, "line %d: drop=hard leaves no use for kicks",
                        parser.line_of[key]);
        if (!rules->hard_drop_only &&
            (key_quarters(key) % 2 || (key_quarters(key) && rules->half_turns)))
            TRY(resolve(&parser, key, error));
    }
    byte_buffer definition = {0};
    kick_file_format(rules, &definition);
    bool failed = definition.failed;
    rules->hash = XXH3_64bits(definition.data, definition.size);
    buffer_free(&definition);
    return failed ? FAIL_MEMORY(error) : PC_OK;
}

/* Not printf: this runs at every start. */
static void put_offset(byte_buffer *text, int offset, char after)
{
    char digits[] = {offset < 0 ? '-' : '+', (char)('0' + abs(offset)), after};
    buffer_append(text, digits, sizeof digits);
}

void kick_file_format(const rule_set *rules, byte_buffer *text)
{
    if (rules->hard_drop_only)
        buffer_printf(text, "drop=hard\n");
    for (int key = 0; key < TURN_KEYS; key++) {
        const kick_list *list = list_of((rule_set *)rules, key);
        if (!list->count)
            continue;
        buffer_append(text, name_of(key).text, 4);
        buffer_append(text, "=", 1);
        for (int k = 0; k < list->count; k++) {
            buffer_append(text, "(@", list->kicks[k].full_spin ? 2 : 1);
            put_offset(text, list->kicks[k].dx, ',');
            put_offset(text, list->kicks[k].dy, ')');
        }
        buffer_append(text, "\n", 1);
    }
}
