/* libFuzzer's entry. $PCBASE_FUZZ names the target. */
#include <stdlib.h>

#include "game/support/bytes.h"
#include "tests/fuzz/targets.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *name = getenv("PCBASE_FUZZ");
    const fuzz_target *target = fuzz_targets;
    while (name && target->name && strcmp(target->name, name) != 0)
        target++;
    /* No spare room after the text, so that the sanitizer sees a read past its end. */
    char *text = calloc(size + 1, 1);
    if (!target->name || !text)
        abort();
    memcpy(text, data, size);
    target->run(text, size);
    free(text);
    return 0;
}
