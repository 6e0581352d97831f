#include "game/notation/pattern/filter.h"

#include "game/notation/pattern/regex.h"

enum { MAX_GROUPS = 16 };

/* What the tests look at: positions first to end - 1 of the queues of `set`. */
typedef struct {
    algebra *sets;
    scanner *text;
    uint32_t set;
    int first, end;
} subject;

/* `piece` before `rival` or, with no rival, a count of `piece`. */
typedef struct {
    pc_piece piece, rival;
    uint64_t counts; /* bit n: a count of n passes */
} test;

/* For an order test the state is 0 until either piece comes, then one of these. */
enum { PIECE_CAME_FIRST = 1, RIVAL_CAME_FIRST };

static unsigned next_state(const test *wanted, unsigned state, pc_piece piece)
{
    if (wanted->rival == PC_NO_PIECE)
        return state + (piece == wanted->piece);
    if (state)
        return state;
    return piece == wanted->piece   ? PIECE_CAME_FIRST
           : piece == wanted->rival ? RIVAL_CAME_FIRST
                                    : 0;
}

static bool passes(const test *wanted, unsigned state)
{
    return wanted->rival == PC_NO_PIECE ? wanted->counts >> state & 1 : state == PIECE_CAME_FIRST;
}

static uint32_t keep_below(const subject *on, const test *wanted, uint32_t set, int at,
                           unsigned state)
{
    if (!set || at == on->end)
        return passes(wanted, state) ? set : NO_QUEUES;
    uint64_t key = (uint64_t)set << 8 | state;
    uint32_t result;
    if (algebra_recall(on->sets, key, &result))
        return result;
    pattern_node node = algebra_node(on->sets, set);
    for (int piece = 0; piece < PC_PIECES; piece++)
        node.next[piece] = keep_below(on, wanted, node.next[piece], at + 1,
                                      at >= on->first ? next_state(wanted, state, piece) : 0);
    return algebra_remember(on->sets, key, algebra_branch(on->sets, node));
}

static uint32_t keep(const subject *on, test wanted)
{
    algebra_begin(on->sets);
    return keep_below(on, &wanted, on->set, 0, 0);
}

static pc_status read_regex(const subject *on, uint32_t *kept)
{
    piece_regex regex;
    TRY(regex_read(on->text, &regex));
    uint32_t matches =
        regex_matches(on->sets, &regex, on->first, on->end, algebra_length(on->sets, on->set));
    *kept = algebra_combine(on->sets, SET_INTERSECTION, on->set, matches);
    return PC_OK;
}

/* `T[LJ]` is two groups: a test must hold for some piece of each. */
typedef struct {
    uint8_t pieces[MAX_GROUPS];
    int count;
} group_list;

static pc_status read_groups(scanner *text, group_list *groups)
{
    for (groups->count = 0; groups->count <= MAX_GROUPS - PC_PIECES;) {
        if (scan_take(text, "*")) {
            for (int piece = 0; piece < PC_PIECES; piece++)
                groups->pieces[groups->count++] = (uint8_t)(1u << piece);
            continue;
        }
        bool bracket = scan_take(text, "[");
        unsigned pieces = 0;
        for (pc_piece piece; (bracket || !pieces) && (piece = scan_piece(text)) != PC_NO_PIECE;)
            pieces |= 1u << piece;
        if (!pieces)
            return groups->count && !bracket ? PC_OK : SCAN_EXPECTED(text, "a piece");
        if (bracket && !scan_take(text, "]"))
            return SCAN_EXPECTED(text, "a piece or ']'");
        groups->pieces[groups->count++] = (uint8_t)pieces;
    }
    return SCAN_FAIL(text, "too many pieces in one test");
}

/* The queues in which some of `pieces` passes, against some of `rivals` (a bit each). */
static uint32_t keep_any(const subject *on, unsigned pieces, unsigned rivals, uint64_t counts)
{
    uint32_t kept = NO_QUEUES;
    for (int piece = 0; piece < PC_PIECES; piece++)
        for (int rival = 0; rival <= PC_NO_PIECE; rival++)
            if (pieces >> piece & rivals >> rival & 1) {
                test wanted = {.piece = piece, .rival = rival, .counts = counts};
                kept = algebra_combine(on->sets, SET_UNION, kept, keep(on, wanted));
            }
    return kept;
}

static pc_status read_comparison(const subject *on, uint32_t *kept)
{
    enum { BELOW = 1, EQUAL = 2, ABOVE = 4 };
    static const struct {
        const char *sign;
        int passing;
    } signs[] = {{"==", EQUAL}, {"!=", BELOW | ABOVE}, {"<=", BELOW | EQUAL}, {">=", EQUAL | ABOVE},
                 {"=", EQUAL},  {"<", BELOW},          {">", ABOVE}};
    group_list groups, rivals = {{1u << PC_NO_PIECE}, 1};
    TRY(read_groups(on->text, &groups));
    int passing = 0;
    for (size_t i = 0; i < COUNT_OF(signs) && !passing; i++)
        passing = scan_take(on->text, signs[i].sign) ? signs[i].passing : 0;
    if (!passing)
        return SCAN_EXPECTED(on->text, "a comparison such as '=' or '<'");
    int number = scan_number(on->text);
    if (number < 0 && passing != BELOW)
        return SCAN_EXPECTED(on->text, "a number");
    if (number < 0)
        TRY(read_groups(on->text, &rivals));
    uint64_t counts = 0;
    for (int count = 0; count <= PC_MAX_PATTERN_LENGTH; count++)
        if (passing & (count < number ? BELOW : count > number ? ABOVE : EQUAL))
            counts |= UINT64_C(1) << count;
    subject narrowed = *on;
    for (int i = 0; i < groups.count; i++)
        for (int j = 0; j < rivals.count; j++)
            narrowed.set = keep_any(&narrowed, groups.pieces[i], rivals.pieces[j], counts);
    *kept = narrowed.set;
    return PC_OK;
}

static pc_status read_logic(const subject *on, uint32_t *kept);
static pc_status read_term(subject on, uint32_t *kept);

/* `k:` or `a-b:`, counted within the positions already chosen. */
static pc_status read_range(subject on, int number, uint32_t *kept)
{
    int first = 0, end = number;
    if (scan_take(on.text, "-")) {
        first = number;
        end = scan_number(on.text);
        if (end < 0)
            return SCAN_EXPECTED(on.text, "a number");
    }
    if (first >= end)
        return SCAN_FAIL(on.text, "the range of positions is empty");
    if (!scan_take(on.text, ":"))
        return SCAN_EXPECTED(on.text, "':'");
    on.end = on.first + end < on.end ? on.first + end : on.end;
    on.first += first;
    return read_term(on, kept);
}

static pc_status read_term(subject on, uint32_t *kept)
{
    scanner *text = on.text;
    TRY(scan_descend(text));
    int number = scan_number(text);
    if (number >= 0) {
        TRY(read_range(on, number, kept));
    } else if (scan_take(text, "!")) {
        TRY(read_term(on, kept));
        *kept = algebra_combine(on.sets, SET_DIFFERENCE, on.set, *kept);
    } else if (scan_take(text, "(")) {
        TRY(read_logic(&on, kept));
        if (!scan_take(text, ")"))
            return SCAN_EXPECTED(text, "'&&', '||' or ')'");
    } else if (scan_take(text, "/")) {
        TRY(read_regex(&on, kept));
    } else {
        TRY(read_comparison(&on, kept));
    }
    text->depth--;
    return on.sets->status;
}

static pc_status read_logic(const subject *on, uint32_t *kept)
{
    TRY(read_term(*on, kept));
    for (;;) {
        bool both = scan_take(on->text, "&&");
        if (!both && !scan_take(on->text, "||"))
            return PC_OK;
        uint32_t other;
        TRY(read_term(*on, &other));
        *kept = algebra_combine(on->sets, both ? SET_INTERSECTION : SET_UNION, *kept, other);
    }
}

pc_status filter_apply(algebra *sets, scanner *text, uint32_t *set)
{
    subject on = {sets, text, *set, 0, algebra_length(sets, *set)};
    TRY(read_logic(&on, set));
    return scan_take(text, "}") ? sets->status : SCAN_EXPECTED(text, "'&&', '||' or '}'");
}
