/* The `gadgets` table: every gadget of the paper's method, found and then played through. */
#include "builder/build.h"
#include "builder/construct/gadget_cases.h"
#include "game/support/random.h"

typedef struct {
    workshop *shop;
    byte_buffer pages[GADGET_PAGES];
} gadget_build;

static pc_status find_page(void *context, size_t page, byte_buffer *out, pc_error *error)
{
    gadget_build *state = context;
    gadget_case cases[MAX_CASES_OF_A_PAGE];
    size_t count = gadget_cases((uint32_t)page, cases);
    for (size_t i = 0; i < count; i++) {
        gadget found;
        TRY(job_check(workshop_job(state->shop), error));
        TRY(workshop_search(state->shop, cases[i], &found, error));
        if (!gadget_works(cases[i], &found))
            return FAIL(error, PC_ERR_SYSTEM,
                        "internal error: gadget %zu of page %zu does not work", i, page);
        gadget_write(out, cases[i], &found);
    }
    return PC_OK;
}

static pc_status keep_page(void *context, size_t page, byte_cursor bytes, pc_error *error)
{
    gadget_build *state = context;
    buffer_append(&state->pages[page], bytes.at, cursor_left(&bytes));
    return state->pages[page].failed ? FAIL_MEMORY(error) : PC_OK;
}

static void give_page(const void *context, uint32_t page, byte_buffer *out)
{
    const gadget_build *state = context;
    buffer_append(out, state->pages[page].data, state->pages[page].size);
}

static pc_status find_and_write(table_build *build, gadget_build *state, pc_error *error)
{
    TRY(session_workshop(build_session(build), &state->shop, error));
    build_stage(build, "search");
    TRY(build_run_units(build, &(build_units){"pages", GADGET_PAGES, find_page, keep_page, state},
                        error));

    gadget_case cases[MAX_CASES_OF_A_PAGE];
    size_t platforms = 0;
    for (uint32_t page = 1; page < GADGET_PAGES; page++)
        platforms += gadget_cases(page, cases);
    build_stage(build, "write");
    table_writer *writer = NULL;
    TRY(build_writer(build, &writer, error));
    TRY(table_write_fact(writer, "blocks", gadget_cases(0, cases), error));
    TRY(table_write_fact(writer, "platforms", platforms, error));
    return table_write_section(writer, GADGETS_SECTION, GADGET_PAGES, give_page, state, error);
}

static pc_status run(table_build *build, pc_error *error)
{
    gadget_build state = {0};
    pc_status status = find_and_write(build, &state, error);
    for (int page = 0; page < GADGET_PAGES; page++)
        buffer_free(&state.pages[page]);
    return status;
}

static pc_status check_inputs(const table_spec *spec, uint64_t *hash, pc_error *error)
{
    *hash = 0;
    if (spec->root || spec->lines != 4)
        return FAIL(error, PC_ERR_INPUT, "a gadgets table takes no root and no lines");
    return PC_OK;
}

static pc_status check_sample(const table *file, pc_session *live, size_t samples, pc_error *error)
{
    workshop *shop = NULL;
    const table_section *section = NULL;
    TRY(session_workshop(live, &shop, error));
    TRY(table_section_named(file, GADGETS_SECTION, &section, error));
    uint64_t seed = table_content_hash(file);
    for (size_t i = 0; i < samples; i++) {
        uint32_t page = (uint32_t)(i % GADGET_PAGES);
        gadget_case cases[MAX_CASES_OF_A_PAGE];
        size_t count = gadget_cases(page, cases);
        gadget_case wanted = cases[random_below(&seed, count)];
        gadget stored = {0}, fresh;
        byte_cursor bytes;
        TRY(job_check(workshop_job(shop), error));
        TRY(workshop_search(shop, wanted, &fresh, error));
        TRY(section_read(section, session_reader(live), page, &bytes, error));
        if (!gadget_find(bytes, wanted, &stored) || memcmp(&stored, &fresh, sizeof fresh) != 0)
            return section_malformed(section, page, error);
    }
    return PC_OK;
}

const table_kind gadgets_kind = {
    .name = GADGETS_KIND,
    .revision = GADGETS_REVISION,
    .ignores_rules = true,
    .full_table_needs = {.least_memory = 16 << 20, .disk = 4 << 20},
    .inputs = check_inputs,
    .run = run,
    .check_sample = check_sample,
};
