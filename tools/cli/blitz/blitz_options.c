#include "tools/cli/blitz/blitz_options.h"

#include <math.h>
#include <stdlib.h>
#include <strings.h>

#include "game/support/bytes.h"
#include "game/support/whole_number.h"

const char *const strategy_names[] = {"best", "greedy", "quad", "pc", "exact", NULL};
const char *const gravity_names[] = {"level", "none", "full", NULL};

enum { MOST_SETTINGS = 64, SETTING_BYTES = 64 };

typedef struct {
    size_t count;
    struct setting {
        char name[SETTING_BYTES], value[SETTING_BYTES];
        bool used;
    } items[MOST_SETTINGS];
} setting_list;

static pc_status add_settings(setting_list *list, const char *text, pc_error *error)
{
    while (text && *(text += strspn(text, ", "))) {
        if (list->count == MOST_SETTINGS)
            return FAIL(error, PC_ERR_LIMIT, "a list has at most %d settings", MOST_SETTINGS);
        struct setting *item = &list->items[list->count++];
        int length = 0;
        *item = (struct setting){.used = false};
        if (sscanf(text, "%63[^=, ] = %63[^, ]%n", item->name, item->value, &length) != 2)
            return FAIL(error, PC_ERR_INPUT, "expected NAME=VALUE at \"%.40s\"", text);
        text += length;
    }
    return PC_OK;
}

/* The last value given for `name`, or `otherwise`. */
static const char *take(setting_list *list, const char *name, const char *otherwise)
{
    for (struct setting *item = list->items; item < list->items + list->count; item++)
        if (strcasecmp(item->name, name) == 0) {
            item->used = true;
            otherwise = item->value;
        }
    return otherwise;
}

static pc_status check_all_taken(const setting_list *list, const char *known, pc_error *error)
{
    for (size_t i = 0; i < list->count; i++)
        if (!list->items[i].used)
            return FAIL(error, PC_ERR_INPUT, "unknown setting \"%s\"; there are %s",
                        list->items[i].name, known);
    return PC_OK;
}

/* These leave `*value` alone if `text` is NULL. */
static pc_status read_real(const char *name, const char *text, double *value, pc_error *error)
{
    if (!text)
        return PC_OK;
    char *end = NULL;
    *value = strtod(text, &end);
    if (end == text || *end || !isfinite(*value))
        return FAIL(error, PC_ERR_INPUT, "%s takes a number, not \"%.40s\"", name, text);
    return PC_OK;
}

static pc_status read_count(const char *name, const char *text, int32_t *value, pc_error *error)
{
    int64_t number = *value;
    if (text && (!whole_number_parse(text, &number) || number < 0 || number > INT32_MAX))
        return FAIL(error, PC_ERR_INPUT, "%s takes a whole number from 0 to %d, not \"%.40s\"",
                    name, INT32_MAX, text);
    *value = (int32_t)number;
    return PC_OK;
}

static pc_status count_option(const cli_request *request, const char *name, int32_t *value,
                              pc_error *error)
{
    return read_count(name, cli_value(request, name), value, error);
}

static pc_status read_costs(const char *text, pc_blitz_model *model, pc_error *error)
{
    static const char *const names[] = {"base", "move", "rotate", "hold", "soft"};
    int32_t *const costs[] = {&model->base_ticks, &model->move_ticks, &model->rotate_ticks,
                              &model->hold_ticks, &model->soft_ticks};
    setting_list list = {0};
    TRY(add_settings(&list, text, error));
    for (size_t i = 0; i < COUNT_OF(names); i++)
        TRY(read_count(names[i], take(&list, names[i], NULL), costs[i], error));
    return check_all_taken(&list, "base, move, rotate, hold and soft", error);
}

pc_status blitz_model_options(const cli_request *request, pc_blitz_model *model, pc_error *error)
{
    static const char *const profiles[] = {"bot", "human", NULL};
    int profile = -1;
    TRY(cli_choice(request, "profile", profiles, &profile, error));
    if (profile >= 0)
        *model = pc_blitz_profile(profile);
    if (cli_value(request, "scoring"))
        model->scoring = cli_value(request, "scoring");
    TRY(cli_choice(request, "gravity", gravity_names, &model->gravity, error));
    TRY(read_real("pps", cli_value(request, "pps"), &model->pps, error));
    TRY(cli_number(request, "seconds", 0.001, 3600, &model->seconds, error));
    int64_t pieces = model->pieces;
    TRY(cli_integer(request, "pieces", 1, PC_BLITZ_MAX_PIECES, &pieces, error));
    model->pieces = (int32_t)pieces;
    TRY(count_option(request, "tick", &model->tick, error));
    TRY(cli_integer(request, "top-out-penalty", 0, INT64_MAX, &model->top_out_penalty, error));
    return read_costs(cli_value(request, "costs"), model, error);
}

static pc_status read_weights(setting_list *list, pc_blitz_weights *weights, pc_error *error)
{
    const struct {
        const char *name;
        double *weight;
    } terms[] = {{"holes", &weights->holes},
                 {"bumpiness", &weights->bumpiness},
                 {"height", &weights->height},
                 {"well", &weights->well},
                 {"pc_potential", &weights->pc_potential},
                 {"flexibility", &weights->flexibility},
                 {"overhangs", &weights->overhangs},
                 {"crevices", &weights->crevices},
                 {"t_notch", &weights->t_notch},
                 {"t_slot", &weights->t_slot},
                 {"t_gap", &weights->t_gap},
                 {"held_t", &weights->held_t},
                 {"held_i", &weights->held_i},
                 {"back_to_back", &weights->back_to_back},
                 {"line", &weights->line},
                 {"miss", &weights->miss},
                 {"distant", &weights->distant}};
    byte_buffer known = {0};
    pc_status status = PC_OK;
    for (size_t i = 0; i < COUNT_OF(terms) && status == PC_OK; i++) {
        buffer_printf(&known, "%s%s", i ? ", " : "the planner's options and ", terms[i].name);
        status = read_real(terms[i].name, take(list, terms[i].name, NULL), terms[i].weight, error);
    }
    if (status == PC_OK)
        status = check_all_taken(list, buffer_text(&known), error);
    buffer_free(&known);
    return status;
}

static const char *setting(const cli_request *request, setting_list *list, const char *name)
{
    return take(list, name, cli_value(request, name));
}

static pc_status read_pruning(const char *compress, const char *threshold,
                              pc_blitz_options *options, pc_error *error)
{
    if (compress) {
        options->compress = strcasecmp(compress, "on") == 0;
        if (!options->compress && strcasecmp(compress, "off") != 0)
            return FAIL(error, PC_ERR_INPUT, "compress is on or off, not \"%.40s\"", compress);
    }
    if (!threshold)
        return PC_OK;
    options->dominance = strcasecmp(threshold, "off") != 0;
    return read_real("threshold", options->dominance ? threshold : NULL, &options->threshold,
                     error);
}

pc_status blitz_planner_options(const cli_request *request, const char *changes,
                                pc_blitz_options *options, pc_error *error)
{
    setting_list list = {0};
    TRY(add_settings(&list, cli_value(request, "weights"), error));
    TRY(add_settings(&list, changes, error));
    const char *name = setting(request, &list, "strategy");
    int strategy = PC_STRATEGY_BEST;
    while (name && strategy_names[strategy] && strcasecmp(name, strategy_names[strategy]) != 0)
        strategy++;
    if (!strategy_names[strategy])
        return FAIL(error, PC_ERR_INPUT,
                    "the strategy is best, greedy, quad, pc or exact, not \"%.40s\"", name);
    int32_t see = 0;
    TRY(read_count("see", setting(request, &list, "see"), &see, error));
    *options = pc_blitz_strategy(strategy, see);
    TRY(read_count("horizon", setting(request, &list, "horizon"), &options->horizon, error));
    TRY(read_count("beam", setting(request, &list, "beam"), &options->beam, error));
    TRY(read_real("alpha", setting(request, &list, "alpha"), &options->alpha, error));
    const char *compress = setting(request, &list, "compress");
    TRY(read_pruning(compress, setting(request, &list, "threshold"), options, error));
    return read_weights(&list, &options->weights, error);
}

static pc_status read_queue(const cli_request *request, blitz_position *position, pc_error *error)
{
    pc_blitz_start *start = &position->start;
    bool seeded = cli_value(request, "seed"), listed = cli_value(request, "queue");
    if (seeded && (listed || cli_value(request, "bag")))
        return FAIL(error, PC_ERR_INPUT, "--seed deals the queue from a fresh bag: leave out --%s",
                    listed ? "queue" : "bag");
    if (!seeded && cli_flag(request, "no-szo"))
        return FAIL(error, PC_ERR_INPUT, "--no-szo needs --seed");
    if (listed)
        return cli_queue(request, position->queue, COUNT_OF(position->queue), &start->queue_count,
                         error);
    if (seeded) {
        int64_t seed = 0;
        TRY(cli_integer(request, "seed", INT64_MIN, INT64_MAX, &seed, error));
        start->queue_count = COUNT_OF(position->queue);
        pc_blitz_deal(seed, cli_flag(request, "no-szo"), position->queue, start->queue_count);
    }
    return PC_OK;
}

pc_status blitz_start_options(cli_request *request, blitz_position *position, pc_error *error)
{
    pc_blitz_start *start = &position->start;
    start->queue = position->queue;
    if (cli_value(request, "lines"))
        return FAIL(error, PC_ERR_INPUT, "a game uses the whole field: leave out --lines");
    if (cli_value(request, "field"))
        TRY(cli_field(request, &start->field, error));
    if (cli_value(request, "held"))
        TRY(cli_held(request, &start->held, error));
    TRY(cli_bag(request, &start->bag, error));
    TRY(count_option(request, "level", &start->level, error));
    TRY(count_option(request, "progress", &start->progress, error));
    TRY(count_option(request, "combo", &start->combo, error));
    TRY(count_option(request, "b2b", &start->back_to_back, error));
    return read_queue(request, position, error);
}
