#ifndef TESTS_TOOLS_MOVE_FIXTURE_H
#define TESTS_TOOLS_MOVE_FIXTURE_H

#include <criterion/criterion.h>
#include <string.h>

#include "tests/support/command.h"
#include "tests/support/scratch.h"

#define FOUR_TO_GO "XXXXXX____/XXXXXX____/XXXXXX____/XXXXXX____"
#define FIVE_TO_GO "XXXXX_____/XXXXX_____/XXXXX_____/XXXXX_____"

typedef struct {
    const char *reach, *chance; /* paths */
    const char *reach_hash, *chance_hash;
} table_pair;

/* From the JSON of `build` or `slice`, which it releases. */
table_pair tables_in_answer(json_t *answer);

/* Builds the chance table of a root, and its parent, in a folder below the scratch folder. */
table_pair build_tables(const char *root, const char *folder);

/* The number of names in a folder, hidden ones included; 0 if there is no such folder. */
int names_in(const char *folder);

#endif
