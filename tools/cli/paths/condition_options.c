#include "tools/cli/paths/condition_options.h"

#include <strings.h>

#include "game/support/bytes.h"

typedef struct {
    const char *name;
    int32_t value;
} named_value;

static bool find_name(const named_value *names, size_t count, const char *name, int32_t *value)
{
    for (size_t i = 0; i < count; i++)
        if (strcasecmp(name, names[i].name) == 0) {
            *value = names[i].value;
            return true;
        }
    return false;
}

pc_status cli_drop(const cli_request *request, pc_conditions *conditions, pc_error *error)
{
    static const named_value drops[] = {
        {"softdrop", PC_DROP_ANY}, {"soft", PC_DROP_ANY},          {"harddrop", PC_DROP_HARD},
        {"hard", PC_DROP_HARD},    {"t-softdrop", PC_DROP_T_SOFT}, {"tsoft", PC_DROP_T_SOFT},
        {"tsz", PC_DROP_T_SPIN},   {"tspin0", PC_DROP_T_SPIN},     {"tsm", PC_DROP_TSM},
        {"tspinm", PC_DROP_TSM},   {"tss", PC_DROP_TSS},           {"tspin1", PC_DROP_TSS},
        {"tsd", PC_DROP_TSD},      {"tspin2", PC_DROP_TSD},        {"tst", PC_DROP_TST},
        {"tspin3", PC_DROP_TST}};
    const char *name = cli_value(request, "drop");
    if (!name || find_name(drops, COUNT_OF(drops), name, &conditions->drop))
        return PC_OK;
    if (strstr(name, "180"))
        return FAIL(error, PC_ERR_INPUT,
                    "half turns come with the rule set: use --rules tetrio, --rules jstris or a "
                    "kick file that has them, without --drop");
    return FAIL(error, PC_ERR_INPUT,
                "--drop takes softdrop, harddrop, t-softdrop, tsz, tsm, tss, tsd or tst, not "
                "'%.40s'",
                name);
}

/* "3L", "3line" or "3lines", each with or without "-or-pc". */
static bool read_line_mode(const char *name, pc_conditions *conditions)
{
    static const named_value endings[] = {{"l", 0},       {"line", 0},       {"lines", 0},
                                          {"l-or-pc", 1}, {"line-or-pc", 1}, {"lines-or-pc", 1}};
    int32_t or_clear;
    if (*name < '1' || *name > '4' || !find_name(endings, COUNT_OF(endings), name + 1, &or_clear))
        return false;
    conditions->least_rows = *name - '0';
    conditions->or_perfect_clear = or_clear;
    return true;
}

static pc_status read_mode(const char *name, pc_conditions *conditions, pc_error *error)
{
    static const named_value modes[] = {
        {"normal", PC_MODE_NORMAL}, {"tetris", PC_MODE_QUAD}, {"tetris-end", PC_MODE_QUAD_LAST},
        {"tsm", PC_MODE_TSM},       {"tspinm", PC_MODE_TSM},  {"any-tspin", PC_MODE_TSM},
        {"any", PC_MODE_TSM},       {"tss", PC_MODE_TSS},     {"tspin1", PC_MODE_TSS},
        {"tsd", PC_MODE_TSD},       {"tspin2", PC_MODE_TSD},  {"tst", PC_MODE_TST},
        {"tspin3", PC_MODE_TST},    {"b2b", PC_MODE_B2B}};
    if (!name || find_name(modes, COUNT_OF(modes), name, &conditions->mode) ||
        read_line_mode(name, conditions))
        return PC_OK;
    return FAIL(error, PC_ERR_INPUT,
                "--mode takes normal, tetris, tetris-end, tsm, tss, tsd, tst, b2b, 1L to 4L, or "
                "1L-or-pc to 4L-or-pc, not '%.40s'",
                name);
}

/* With `limited` set, -1 is taken too, for no limit. */
static pc_status read_count(const cli_request *request, const char *name, int32_t *count,
                            bool *limited, pc_error *error)
{
    int64_t least = limited ? -1 : 0, value = least;
    TRY(cli_integer(request, name, least, PC_MAX_TO_GO, &value, error));
    *count = value < 0 ? 0 : (int32_t)value;
    if (limited)
        *limited = value >= 0;
    return PC_OK;
}

pc_status cli_conditions(const cli_request *request, pc_conditions *conditions, pc_error *error)
{
    TRY(cli_drop(request, conditions, error));
    TRY(read_mode(cli_value(request, "mode"), conditions, error));
    TRY(read_count(request, "last-sd", &conditions->last_soft_drops, NULL, error));
    TRY(read_count(request, "starting-b2b", &conditions->starting_b2b, NULL, error));
    TRY(read_count(request, "max-softdrop", &conditions->max_soft_drops,
                   &conditions->limit_soft_drops, error));
    return read_count(request, "max-clearline", &conditions->max_clears, &conditions->limit_clears,
                      error);
}
