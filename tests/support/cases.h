/* Tables of cases: tab-separated, with a header. They live until the test ends. */
#ifndef TESTS_SUPPORT_CASES_H
#define TESTS_SUPPORT_CASES_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    size_t rows, columns;
    char **cells; /* the header, then each row */
} case_table;

/* `name` is below the top of the source tree, such as "tests/cases/fumen.tsv". */
case_table cases_read(const char *name);

/* From text, such as the output of a batch. */
case_table cases_parse(const char *text);

const char *case_text(const case_table *cases, size_t row, const char *column);
uint64_t case_number(const case_table *cases, size_t row, const char *column);

/* The path of a file in $PCBASE_SHARED, or else in ../shared. Skips the test if it is absent. */
const char *shared_path(const char *name);

#endif
