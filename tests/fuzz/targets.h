/* One fuzz target for each parser. A target aborts when a promise of its parser is broken. */
#ifndef TESTS_FUZZ_TARGETS_H
#define TESTS_FUZZ_TARGETS_H

#include <stdbool.h>
#include <stddef.h>

/* `text` has a NUL after its `size` bytes. Returns whether the parser accepted it. */
typedef bool fuzz_function(const char *text, size_t size);

typedef struct {
    const char *name; /* of its folder in corpus/ too */
    fuzz_function *run;
} fuzz_target;

extern const fuzz_target fuzz_targets[]; /* ends with {0} */

#endif
