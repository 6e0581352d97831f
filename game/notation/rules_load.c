#include <ctype.h>
#include <stdio.h>
#include <strings.h>
#include <unistd.h>

#include "game/notation/kick_file.h"
#include "game/shipped.h"
#include "game/support/text_file.h"

const char *const shipped_rules[SHIPPED_RULE_SETS] = {"tetrio", "jstris", "srs", "hard"};

enum { MAX_KICK_FILE_BYTES = 1 << 20, MAX_STEM = 32 };

static pc_status load_shipped(const char *name, rule_set *rules, pc_error *error)
{
    char path[64];
    snprintf(path, sizeof path, "rules/%s.properties", name);
    TRY(kick_file_parse(shipped_text(path), rules, error));
    snprintf(rules->name, sizeof rules->name, "%s", name);
    return PC_OK;
}

/* The name goes into file names, so it keeps only plain characters. */
static void name_after_file(const char *path, rule_set *rules)
{
    const char *slash = strrchr(path, '/');
    const char *stem = slash ? slash + 1 : path;
    size_t length = min_size(strcspn(stem, "."), MAX_STEM);
    for (size_t i = 0; i < length; i++)
        rules->name[i] = isalnum((unsigned char)stem[i]) && stem[i] > 0 ? stem[i] : '_';
    snprintf(rules->name + length, sizeof rules->name - length, "%s%08x", length ? "-" : "",
             (unsigned)(rules->hash >> 32));
}

static pc_status parse_kick_file(void *rules, char *text, pc_error *error)
{
    return kick_file_parse(text, rules, error);
}

static pc_status load_file(const char *path, rule_set *rules, pc_error *error)
{
    TRY(text_file_parse(path, MAX_KICK_FILE_BYTES, parse_kick_file, rules, error));
    name_after_file(path, rules);
    for (size_t i = 0; i < SHIPPED_RULE_SETS; i++) {
        rule_set shipped;
        TRY(load_shipped(shipped_rules[i], &shipped, error));
        if (shipped.hash == rules->hash)
            *rules = shipped;
    }
    return PC_OK;
}

pc_status rules_load(const char *name_or_path, rule_set *rules, pc_error *error)
{
    if (!name_or_path)
        name_or_path = shipped_rules[0];
    for (size_t i = 0; i < SHIPPED_RULE_SETS; i++)
        if (strcasecmp(name_or_path, shipped_rules[i]) == 0)
            return load_shipped(shipped_rules[i], rules, error);
    if (!strchr(name_or_path, '/') && access(name_or_path, F_OK) != 0)
        return FAIL(error, PC_ERR_INPUT,
                    "unknown rules '%.60s', and no such file: use tetrio, jstris, srs, hard or the "
                    "path of a kick file",
                    name_or_path);
    return load_file(name_or_path, rules, error);
}
