/* The `book` table: the figures of every entry of a book, as drawn and mirrored. */
#include <stdio.h>
#include <stdlib.h>

#include "builder/openers/full_only.h"
#include "game/support/random.h"
#include "query/openers/book_table.h"
#include "query/openers/figures.h"
#include "schema/records.h"

#define BOOK_TEXT_SECTION "text"

enum { FIGURES_A_BLOCK = 16 };

typedef struct {
    pc_session *session;
    pc_book *book;
    pc_book_figures *figures;
} book_build;

/* A spec's `book` is a path, from the spec's own folder. */
static pc_status open_book(const table_spec *spec, pc_book **book, pc_error *error)
{
    const char *path = spec->settings[0];
    if (!path || path[0] == '/' || !spec->folder)
        return pc_book_open(path, book, error);
    char *whole = NULL;
    if (asprintf(&whole, "%s/%s", spec->folder, path) < 0)
        return FAIL_MEMORY(error);
    pc_status status = pc_book_open(whole, book, error);
    free(whole);
    return status;
}

static pc_status check_inputs(const table_spec *spec, uint64_t *hash, pc_error *error)
{
    pc_book *book = NULL;
    TRY(spec_is_full(spec, error));
    TRY(open_book(spec, &book, error));
    pc_status status = book_inputs_hash(book, hash, error);
    pc_book_close(book);
    return status;
}

static pc_status compute_record(const book_build *state, size_t number, pc_book_figures *figures,
                                pc_error *error)
{
    return figures_compute(state->session, &state->book->entries[number / 2], number % 2, figures,
                           error);
}

static pc_status find_figures(void *context, size_t unit, byte_buffer *out, pc_error *error)
{
    pc_book_figures figures;
    TRY(compute_record(context, unit, &figures, error));
    buffer_append(out, &figures, sizeof figures);
    return PC_OK;
}

static pc_status keep_figures(void *context, size_t unit, byte_cursor bytes, pc_error *error)
{
    const book_build *state = context;
    cursor_read(&bytes, &state->figures[unit], sizeof *state->figures);
    return bytes.failed ? FAIL(error, PC_ERR_CORRUPT, "a unit of figures is cut short") : PC_OK;
}

static void give_figures(const void *context, uint32_t number, byte_buffer *out)
{
    buffer_append(out, (const pc_book_figures *)context + number, sizeof(pc_book_figures));
}

static void give_text(const void *context, uint32_t block, byte_buffer *out)
{
    (void)block;
    buffer_append(out, context, strlen(context) + 1);
}

static pc_status figure_and_write(table_build *build, book_build *state, pc_error *error)
{
    TRY(open_book(build_spec(build), &state->book, error));
    size_t count = 2 * state->book->count;
    state->figures = job_alloc(build_job(build), count, sizeof *state->figures, error);
    if (!state->figures)
        return PC_ERR_MEMORY;
    build_stage(build, "figures");
    TRY(build_run_units(build, &(build_units){"entries", count, find_figures, keep_figures, state},
                        error));
    table_writer *writer = NULL;
    TRY(build_writer(build, &writer, error));
    TRY(table_write_fact(writer, "entries", state->book->count, error));
    TRY(table_write_section(writer, BOOK_TEXT_SECTION, 1, give_text, state->book->text, error));
    return records_write(writer, BOOK_SECTION, (uint32_t)count, FIGURES_A_BLOCK, give_figures,
                         state->figures, error);
}

static pc_status run(table_build *build, pc_error *error)
{
    book_build state = {.session = build_session(build)};
    pc_status status = figure_and_write(build, &state, error);
    pc_book_close(state.book);
    job_free(state.figures);
    return status;
}

static bool chances_agree(pc_chance a, pc_chance b)
{
    return a.solved == b.solved && a.total == b.total;
}

static pc_status check_record(const table *file, const book_build *state, uint32_t number,
                              pc_error *error)
{
    pc_book_figures stored, fresh;
    TRY(book_read_figures(file, session_reader(state->session), number, &stored, error));
    TRY(compute_record(state, number, &fresh, error));
    if (chances_agree(stored.build_mirror, fresh.build_mirror) &&
        chances_agree(stored.clear, fresh.clear) && stored.mean_score == fresh.mean_score &&
        memcmp(stored.through, fresh.through, sizeof fresh.through) == 0)
        return PC_OK;
    return FAIL(error, PC_ERR_CORRUPT, "%s is damaged: '%s' has the wrong figures",
                table_path(file), state->book->entries[number / 2].name);
}

static pc_status check_sample(const table *file, pc_session *live, size_t samples, pc_error *error)
{
    const table_section *section = NULL;
    byte_cursor text;
    TRY(table_section_named(file, BOOK_TEXT_SECTION, &section, error));
    TRY(section_read(section, session_reader(live), 0, &text, error));
    if (!cursor_left(&text) || text.end[-1])
        return section_malformed(section, 0, error);
    book_build state = {.session = live};
    TRY(book_parse((const char *)text.at, table_path(file), &state.book, error));
    uint64_t seed = table_content_hash(file), count = 2 * state.book->count;
    uint64_t first = random_below(&seed, count);
    pc_status status = PC_OK;
    for (size_t i = 0; status == PC_OK && i < min_size(samples, count); i++)
        status = check_record(file, &state, (uint32_t)((first + i) % count), error);
    pc_book_close(state.book);
    return status;
}

const table_kind book_kind = {
    .name = BOOK_KIND,
    .revision = BOOK_REVISION,
    .settings = (const char *const[]){"book", NULL},
    .full_table_needs = {.least_memory = 256 << 20, .disk = 4 << 20},
    .inputs = check_inputs,
    .run = run,
    .check_sample = check_sample,
};
