#include "tests/support/cases.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <unistd.h>

#include "game/support/bytes.h"
#include "tests/support/scratch.h"

case_table cases_parse(const char *text)
{
    case_table cases = {0};
    byte_buffer cells = {0};
    char *rest = scratch_printf("%s", text);
    for (char *line; (line = strsep(&rest, "\n"));) {
        if (!*line)
            continue;
        size_t count = 0;
        for (char *cell; (cell = strsep(&line, "\t")); count++)
            buffer_append(&cells, &cell, sizeof cell);
        if (cases.columns == 0) {
            cases.columns = count;
            continue;
        }
        cases.rows++;
        cr_assert_eq(count, cases.columns, "row %zu has %zu cells", cases.rows, count);
    }
    cr_assert_gt(cases.rows, 0, "no rows in \"%s\"", text);
    cases.cells = scratch_keep(cells.data);
    return cases;
}

case_table cases_read(const char *name)
{
    return cases_parse(scratch_read(name[0] == '/' ? name : source_path(name), NULL));
}

const char *case_text(const case_table *cases, size_t row, const char *column)
{
    for (size_t i = 0; i < cases->columns && row < cases->rows; i++)
        if (strcmp(cases->cells[i], column) == 0)
            return cases->cells[(row + 1) * cases->columns + i];
    cr_assert_fail("no cell in row %zu and column %s", row, column);
    return "";
}

uint64_t case_number(const case_table *cases, size_t row, const char *column)
{
    const char *text = case_text(cases, row, column);
    char *end;
    uint64_t number = strtoull(text, &end, 10);
    if (end == text || *end)
        cr_assert_fail("row %zu: %s is \"%s\", not a number", row, column, text);
    return number;
}

const char *shared_path(const char *name)
{
    const char *folder = getenv("PCBASE_SHARED");
    const char *path = scratch_printf("%s/%s", folder ? folder : source_path("../shared"), name);
    if (access(path, R_OK) != 0)
        cr_skip_test("%s is absent", path);
    return path;
}
