#ifndef GAME_SUPPORT_ERROR_H
#define GAME_SUPPORT_ERROR_H

#include "pcbase/core.h"

/* `error` may be NULL in all of these. */
__attribute__((format(printf, 3, 4), cold)) void error_set(pc_error *error, pc_status status,
                                                           const char *format, ...);

/* Puts "PREFIX: " before the message already there. */
__attribute__((format(printf, 2, 3), cold)) void error_prefix(pc_error *error, const char *format,
                                                              ...);

/* `return FAIL(error, PC_ERR_INPUT, "...")`. A macro, so that analysers see the status. */
#define FAIL(error, status, ...) (error_set((error), (status), __VA_ARGS__), (status))
#define FAIL_MEMORY(error) FAIL((error), PC_ERR_MEMORY, "out of memory")

#define TRY(call)                                                                                  \
    do {                                                                                           \
        pc_status tried_ = (call);                                                                 \
        if (tried_ != PC_OK)                                                                       \
            return tried_;                                                                         \
    } while (0)

#endif
