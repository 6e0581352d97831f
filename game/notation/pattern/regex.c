#include "game/notation/pattern/regex.h"

enum { NOTHING, PIECES, START, END, SEQUENCE, EITHER, REPEAT, AHEAD, NOT_AHEAD };

/* No queue is long enough to tell more repeats apart. */
enum { UNBOUNDED = PC_MAX_PATTERN_LENGTH + 1 };

static pc_status add_part(scanner *text, piece_regex *regex, regex_part part)
{
    if (regex->count == MAX_REGEX_PARTS)
        return SCAN_FAIL(text, "the regular expression is too long");
    regex->parts[regex->count++] = part;
    return PC_OK;
}

static int16_t last_part(const piece_regex *regex)
{
    return (int16_t)(regex->count - 1);
}

static pc_status read_choices(scanner *text, piece_regex *regex);

static pc_status read_group(scanner *text, piece_regex *regex)
{
    uint8_t kind = scan_take(text, "?=") ? AHEAD : scan_take(text, "?!") ? NOT_AHEAD : NOTHING;
    if (kind == NOTHING)
        scan_take(text, "?:");
    TRY(scan_descend(text));
    TRY(read_choices(text, regex));
    text->depth--;
    if (!scan_take(text, ")"))
        return SCAN_EXPECTED(text, "')'");
    return kind ? add_part(text, regex, (regex_part){kind, .first = last_part(regex)}) : PC_OK;
}

static pc_status read_atom(scanner *text, piece_regex *regex)
{
    if (scan_take(text, "("))
        return read_group(text, regex);
    if (scan_take(text, "^"))
        return add_part(text, regex, (regex_part){.kind = START});
    if (scan_take(text, "$"))
        return add_part(text, regex, (regex_part){.kind = END});
    unsigned pieces = PC_FULL_BAG;
    if (scan_take(text, "[")) {
        TRY(scan_choice(text, &pieces));
    } else if (!scan_take(text, ".") && !scan_take(text, "\\w")) {
        pieces &= 1u << scan_piece(text);
        if (!pieces)
            return SCAN_EXPECTED(text, "a piece, '.', '[', '(' or the closing '/'");
    }
    return add_part(text, regex, (regex_part){PIECES, .pieces = (uint8_t)pieces});
}

static pc_status read_repeat(scanner *text, piece_regex *regex)
{
    int least = 0, most = UNBOUNDED;
    if (scan_take(text, "{")) {
        least = scan_number(text);
        bool is_range = scan_take(text, ",");
        most = is_range ? scan_number(text) : least;
        if ((least < 0 && !is_range) || (most >= 0 && most < least) || !scan_take(text, "}"))
            return SCAN_FAIL(text, "a repeat is written {N}, {N,} or {N,M}, with N up to M");
        least = least < 0 ? 0 : least < UNBOUNDED ? least : UNBOUNDED;
        most = most < 0 || most > UNBOUNDED ? UNBOUNDED : most;
    } else if (scan_take(text, "+")) {
        least = 1;
    } else if (scan_take(text, "?")) {
        most = 1;
    } else if (!scan_take(text, "*")) {
        return PC_OK;
    }
    scan_take(text, "?"); /* a lazy repeat matches the same queues */
    return add_part(text, regex,
                    (regex_part){REPEAT, .first = last_part(regex), .least = (int16_t)least,
                                 .most = (int16_t)most});
}

static pc_status read_sequence(scanner *text, piece_regex *regex)
{
    TRY(add_part(text, regex, (regex_part){.kind = NOTHING}));
    for (scan_spaces(text); !strchr("|)/", scan_peek(text)); scan_spaces(text)) {
        int16_t before = last_part(regex);
        TRY(read_atom(text, regex));
        TRY(read_repeat(text, regex));
        TRY(add_part(text, regex,
                     (regex_part){SEQUENCE, .first = before, .second = last_part(regex)}));
    }
    return PC_OK;
}

static pc_status read_choices(scanner *text, piece_regex *regex)
{
    TRY(read_sequence(text, regex));
    while (scan_take(text, "|")) {
        int16_t before = last_part(regex);
        TRY(read_sequence(text, regex));
        TRY(add_part(text, regex,
                     (regex_part){EITHER, .first = before, .second = last_part(regex)}));
    }
    return PC_OK;
}

pc_status regex_read(scanner *text, piece_regex *regex)
{
    regex->count = 0;
    TRY(read_choices(text, regex));
    return scan_take(text, "/") ? PC_OK : SCAN_EXPECTED(text, "the closing '/'");
}

/* For each position, the ways to go on from there that complete a match. */
typedef struct {
    uint32_t from[PC_MAX_PATTERN_LENGTH + 1];
} completions;

typedef struct {
    algebra *sets;
    const piece_regex *regex;
    int first, end;
    completions anything;
} matcher;

static uint32_t after_any_of(algebra *sets, unsigned pieces, uint32_t rest)
{
    pattern_node node = {.undealt = PC_FULL_BAG};
    for (int piece = 0; piece < PC_PIECES; piece++)
        node.next[piece] = pieces >> piece & 1 ? rest : NO_QUEUES;
    return algebra_branch(sets, node);
}

static void combine_each(const matcher *match, set_operator how, completions *rest,
                         const completions *other)
{
    for (int at = match->first; at <= match->end; at++)
        rest->from[at] = algebra_combine(match->sets, how, rest->from[at], other->from[at]);
}

/* Puts a part before what `rest` matches. */
static void prepend(const matcher *match, int number, completions *rest)
{
    const regex_part *part = &match->regex->parts[number];
    if (!algebra_spend(match->sets, 1 + (uint64_t)(match->end - match->first)))
        return;
    completions other = part->kind == AHEAD || part->kind == NOT_AHEAD ? match->anything : *rest;
    switch (part->kind) {
    case PIECES:
        for (int at = match->first; at < match->end; at++)
            rest->from[at] = after_any_of(match->sets, part->pieces, other.from[at + 1]);
        rest->from[match->end] = NO_QUEUES;
        break;
    case START:
    case END:
        for (int at = match->first; at <= match->end; at++)
            if (at != (part->kind == START ? match->first : match->end))
                rest->from[at] = NO_QUEUES;
        break;
    case SEQUENCE:
        prepend(match, part->second, rest);
        prepend(match, part->first, rest);
        break;
    case EITHER:
        prepend(match, part->first, rest);
        prepend(match, part->second, &other);
        combine_each(match, SET_UNION, rest, &other);
        break;
    case REPEAT:
        for (int copies = part->least; copies < part->most; copies++) {
            completions before = *rest;
            prepend(match, part->first, rest);
            combine_each(match, SET_UNION, rest, &other);
            if (memcmp(&before, rest, sizeof before) == 0)
                break;
        }
        for (int copies = 0; copies < part->least; copies++)
            prepend(match, part->first, rest);
        break;
    case AHEAD:
    case NOT_AHEAD:
        prepend(match, part->first, &other);
        combine_each(match, part->kind == AHEAD ? SET_INTERSECTION : SET_DIFFERENCE, rest, &other);
        break;
    default:
        break;
    }
}

uint32_t regex_matches(algebra *sets, const piece_regex *regex, int first, int end, int total)
{
    matcher match = {.sets = sets, .regex = regex, .first = first < end ? first : end, .end = end};
    match.anything.from[total] = algebra_end(sets, PC_FULL_BAG, 1);
    for (int at = total; at > 0; at--)
        match.anything.from[at - 1] = after_any_of(sets, PC_FULL_BAG, match.anything.from[at]);
    completions found = match.anything;
    prepend(&match, last_part(regex), &found);
    uint32_t queues = found.from[end];
    for (int at = end - 1; at >= 0; at--) {
        queues = after_any_of(sets, PC_FULL_BAG, queues);
        if (at >= match.first)
            queues = algebra_combine(sets, SET_UNION, queues, found.from[at]);
    }
    return queues;
}
