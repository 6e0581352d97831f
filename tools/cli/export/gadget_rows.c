#include "builder/construct/gadget_cases.h"
#include "tools/cli/export/table_rows.h"

static void put_overflow(row_stream *rows, const char *name, overflow_group group)
{
    static const char *const bends[] = {"flat", "capped-left", "capped-right"};
    char text[64];
    snprintf(text, sizeof text, "%d %s at %d", group.size, bends[group.bend % COUNT_OF(bends)],
             group.x);
    row_word(rows, name, text);
}

static void put_gadget(row_stream *rows, gadget_case wanted, const gadget *found)
{
    static const char *const kinds[] = {"platform", "block", "final"};
    row_word(rows, "kind", kinds[wanted.kind]);
    row_number(rows, "width", wanted.width);
    row_number(rows, "rows", wanted.kind == GADGET_PLATFORM ? found->cleared : wanted.rows);
    row_number(rows, "state", wanted.state);
    row_number(rows, "pixels", wanted.pixels);
    put_overflow(rows, "overflow",
                 wanted.kind == GADGET_PLATFORM ? wanted.overflow : found->overflow);
    row_flag(rows, "mirrored", found->mirrored);
    byte_buffer drops = {0};
    for (const drop *at = found->drops; at < found->drops + found->count; at++)
        buffer_printf(&drops, "%s%c%c%d", drops.size ? " " : "", piece_letter(at->shape / FACINGS),
                      "NESW"[at->shape % FACINGS], at -> x);
    row_word(rows, "drops", buffer_text(&drops));
    rows->pending.failed |= drops.failed;
    buffer_free(&drops);
}

pc_status gadgets_rows(table_export *export, pc_error *error)
{
    const table_section *section;
    TRY(table_section_named(export->file, GADGETS_SECTION, &section, error));
    for (uint32_t page = 0; page < GADGET_PAGES; page++) {
        byte_cursor bytes;
        gadget_case cases[MAX_CASES_OF_A_PAGE];
        TRY(section_read(section, session_reader(export->session), page, &bytes, error));
        for (size_t i = 0, count = gadget_cases(page, cases); i < count; i++) {
            gadget found = {0};
            if (!gadget_find(bytes, cases[i], &found))
                return section_malformed(section, page, error);
            put_gadget(&export->rows, cases[i], &found);
            TRY(row_end(&export->rows, error));
        }
    }
    return PC_OK;
}
