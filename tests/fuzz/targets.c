#include "tests/fuzz/targets.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "game/notation/field/field_text.h"
#include "game/notation/field/fumen.h"
#include "game/notation/kick_file.h"
#include "game/notation/scoring/scoring_file.h"
#include "pcbase/notation.h"
#include "pcbase/outline.h"
#include "pcbase/pattern.h"
#include "query/solve/paths/glue.h"
#include "tools/cli/request.h"

static void require(bool promise)
{
    if (!promise)
        abort();
}

static bool accepted(pc_status status, const pc_error *error)
{
    require(status == PC_OK || (error->status == status && error->message[0]));
    return status == PC_OK;
}

static bool fuzz_field(const char *text, size_t size)
{
    (void)size;
    parsed_field field, again;
    pc_error error = {0};
    if (!accepted(field_parse(text, 0, &field, &error), &error))
        return false;
    char rows[PICTURE_TEXT_BYTES];
    picture_text(&field.image, rows);
    require(field_parse(rows, 0, &again, NULL) == PC_OK);
    require(memcmp(&field.image, &again.image, sizeof field.image) == 0);
    return accepted(field_board(&field, 0, &(pc_board){0}, &error), &error);
}

static bool same_page(const fumen_page *a, const fumen_page *b)
{
    picture first = fumen_page_picture(a), second = fumen_page_picture(b);
    return memcmp(&first, &second, sizeof first) == 0 && strcmp(a->comment, b->comment) == 0 &&
           memcmp(a->garbage, b->garbage, PC_WIDTH) == 0 && a->floats == b->floats;
}

static bool fuzz_fumen(const char *text, size_t size)
{
    (void)size;
    fumen decoded, again;
    pc_error error = {0};
    if (!accepted(fumen_decode(text, &decoded, &error), &error))
        return false;
    byte_buffer encoded = {0};
    if (accepted(fumen_encode(decoded.pages, decoded.count, &encoded, &error), &error)) {
        require(fumen_decode(buffer_text(&encoded), &again, NULL) == PC_OK);
        require(again.count == decoded.count);
        for (size_t i = 0; i < decoded.count; i++)
            require(same_page(&decoded.pages[i], &again.pages[i]));
        fumen_free(&again);
    }
    buffer_free(&encoded);
    fumen_free(&decoded);
    return true;
}

static bool fuzz_pattern(const char *text, size_t size)
{
    (void)size;
    pc_pattern *pattern;
    pc_error error = {0};
    if (!accepted(pc_pattern_parse(text, NULL, &pattern, &error), &error))
        return false;
    pc_piece queue[PC_MAX_PATTERN_LENGTH];
    require(pc_pattern_length(pattern) <= PC_MAX_PATTERN_LENGTH && pc_pattern_count(pattern) > 0);
    pc_pattern_queue(pattern, pc_pattern_count(pattern) - 1, queue);
    for (int i = 0; i < pc_pattern_length(pattern); i++)
        require(queue[i] < PC_PIECES);
    pc_pattern_free(pattern);
    return true;
}

static bool fuzz_saves(const char *text, size_t size)
{
    (void)size;
    pc_saves *saves;
    pc_error error = {0};
    if (!accepted(pc_saves_parse(text, &saves, &error), &error))
        return false;
    require(pc_saves_count(saves) >= 1 && pc_saves_count(saves) <= PC_MAX_SAVES);
    require(pc_saves_label(saves, pc_saves_count(saves) - 1) != NULL);
    pc_saves_free(saves);
    return true;
}

static bool fuzz_kicks(const char *text, size_t size)
{
    (void)size;
    rule_set rules = {0}, again = {0};
    pc_error error = {0};
    if (!accepted(kick_file_parse(text, &rules, &error), &error))
        return false;
    byte_buffer definition = {0};
    kick_file_format(&rules, &definition);
    require(kick_file_parse(buffer_text(&definition), &again, NULL) == PC_OK);
    require(rules.hash == again.hash);
    buffer_free(&definition);
    return true;
}

static bool fuzz_scoring(const char *text, size_t size)
{
    (void)size;
    scoring table;
    pc_error error = {0};
    return accepted(scoring_parse(text, &table, &error), &error);
}

static bool fuzz_outline(const char *text, size_t size)
{
    (void)size;
    pc_outline outline;
    pc_error error = {0};
    return accepted(pc_parse_outline(text, 0, NULL, &outline, &error), &error);
}

static bool fuzz_glue(const char *text, size_t size)
{
    (void)size;
    job work = {0};
    job_set_limits(&work, &(pc_limits){.threads = 1, .memory_bytes = 256 << 20, .seconds = 2});
    tiling_list ways = {0};
    pc_error error = {0};
    bool glued = accepted(glue_text(text, &work, &ways, &error), &error);
    tiling_list_free(&ways);
    return glued;
}

/* Opens no file, whatever the cells say. */
static pc_status run_row(cli_request *request, pc_error *error)
{
    pc_limits limits;
    pc_bag bag;
    pc_piece queue[PC_MAX_TO_GO];
    size_t count;
    TRY(cli_limits(request, &limits, error));
    TRY(cli_bag(request, &bag, error));
    TRY(cli_queue(request, queue, COUNT_OF(queue), &count, error));
    json_object_set_new(cli_result(request), "echo", json_text(cli_value(request, "queue")));
    return PC_OK;
}

static const cli_verb row_verb = {.name = "fuzz",
                                  .shared = CLI_BAG | CLI_QUEUE | CLI_LIMITS,
                                  .options =
                                      (const cli_option[]){{.name = "flag", .help = ""}, {0}},
                                  .columns = (const char *const[]){"echo", NULL},
                                  .run = run_row};
const cli_verb *const cli_verbs[] = {&row_verb, NULL};

static bool fuzz_batch(const char *text, size_t size)
{
    cli_run run = {.verb = &row_verb, .options = verb_options(&row_verb)};
    setting json = {option_named(&run.options, "json"), "true"};
    cli_request command_line = {.run = &run, .settings = &json, .count = size % 2};
    int file = memfd_create("batch", MFD_CLOEXEC);
    require(file >= 0 && pwrite(file, text, size, 0) == (ssize_t)size);
    pc_error error = {0};
    pc_status status = batch_answer(&command_line, file, &error);
    close(file);
    return accepted(status, &error);
}

const fuzz_target fuzz_targets[] = {
    {"field", fuzz_field},     {"fumen", fuzz_fumen},
    {"pattern", fuzz_pattern}, {"saves", fuzz_saves},
    {"kicks", fuzz_kicks},     {"scoring", fuzz_scoring},
    {"outline", fuzz_outline}, {"glue", fuzz_glue},
    {"batch", fuzz_batch},     {0},
};
