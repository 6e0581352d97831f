#include "game/notation/scoring/scoring_file.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

#include "game/shipped.h"
#include "game/support/text_file.h"

enum { MOST_POINTS = 1000000, MAX_FILE_BYTES = 1 << 20, QUOTED = 40 };

typedef struct {
    const char *name;
    size_t offset;
    int count;
    int32_t least, most;
} setting;

static const setting settings[] = {
    {"seconds", offsetof(scoring, seconds), 1, 1, 3600},
    {"clear", offsetof(scoring, clear[PC_SPIN_NONE]), 5, 0, MOST_POINTS},
    {"mini_spin", offsetof(scoring, clear[PC_SPIN_MINI]), 4, 0, MOST_POINTS},
    {"full_spin", offsetof(scoring, clear[PC_SPIN_FULL]), 4, 0, MOST_POINTS},
    {"back_to_back_percent", offsetof(scoring, back_to_back_percent), 1, 100, 1000},
    {"combo", offsetof(scoring, combo), 1, 0, 10000},
    {"all_clear", offsetof(scoring, all_clear), 1, 0, MOST_POINTS},
    {"soft_drop", offsetof(scoring, soft_drop), 1, 0, 1000},
    {"hard_drop", offsetof(scoring, hard_drop), 1, 0, 1000},
    {"level_tenths", offsetof(scoring, level_tenths), 1, 1, 10000},
    {"fall_base", offsetof(scoring, fall_base), 1, 1, 1000},
    {"fall_step", offsetof(scoring, fall_step), 1, 0, 1000},
    {"ground_moves", offsetof(scoring, ground_moves), 1, 0, 255},
};

static pc_status parse_values(const char *at, const setting *entry, scoring *constants,
                              pc_error *error)
{
    for (int i = 0; i < entry->count; i++) {
        at += strspn(at, i ? " \t," : " \t");
        char *end = NULL;
        long number = isdigit((unsigned char)*at) ? strtol(at, &end, 10) : -1;
        if (!end || number < entry->least || number > entry->most) {
            at = "?";
            break;
        }
        int32_t value = (int32_t)number;
        memcpy((char *)constants + entry->offset + (size_t)i * sizeof value, &value, sizeof value);
        at = end;
    }
    at += strspn(at, WHITESPACE);
    if (*at && *at != '#')
        return FAIL(error, PC_ERR_INPUT, "%s takes %d whole number%s from %d to %d", entry->name,
                    entry->count, entry->count > 1 ? "s" : "", entry->least, entry->most);
    return PC_OK;
}

typedef struct {
    scoring *constants;
    unsigned seen; /* a bit for each setting */
} scoring_reader;

static pc_status parse_line(void *context, char *at, int number, pc_error *error)
{
    (void)number;
    scoring_reader *reader = context;
    if (*at == '#')
        return PC_OK;
    size_t length = strcspn(at, WHITESPACE "=");
    const char *equals = at + length + strspn(at + length, " \t");
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        const setting *entry = &settings[i];
        if (strlen(entry->name) != length || strncasecmp(entry->name, at, length) != 0)
            continue;
        if (*equals != '=')
            return FAIL(error, PC_ERR_INPUT, "expected '=' after %s", entry->name);
        if (reader->seen >> i & 1)
            return FAIL(error, PC_ERR_INPUT, "%s is set twice", entry->name);
        reader->seen |= 1u << i;
        return parse_values(equals + 1, entry, reader->constants, error);
    }
    return FAIL(error, PC_ERR_INPUT, "unknown setting '%.*s'", (int)min_size(length, QUOTED), at);
}

pc_status scoring_parse(const char *text, scoring *constants, pc_error *error)
{
    *constants = (scoring){0};
    scoring_reader reader = {.constants = constants};
    TRY(text_parse_lines(text, parse_line, &reader, error));
    for (size_t i = 0; i < COUNT_OF(settings); i++)
        if (!(reader.seen >> i & 1))
            return FAIL(error, PC_ERR_INPUT, "%s is not set", settings[i].name);
    return PC_OK;
}

static pc_status parse_file(void *constants, char *text, pc_error *error)
{
    return scoring_parse(text, constants, error);
}

pc_status scoring_load(const char *name_or_path, scoring *constants, pc_error *error)
{
    if (!name_or_path || strcasecmp(name_or_path, "blitz") == 0)
        return scoring_parse(shipped_text("scoring/blitz.scoring"), constants, error);
    return text_file_parse(name_or_path, MAX_FILE_BYTES, parse_file, constants, error);
}
