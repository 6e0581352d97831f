/* The no-preview recurrence for every state of one phase, from the full board up. */
#ifndef BUILDER_PREVIEW_VALUE_PASS_H
#define BUILDER_PREVIEW_VALUE_PASS_H

#include "builder/preview/value_plan.h"

/* Appends the record of each stored class, lowest layer first, after its size in four bytes. The
 * bytes do not depend on the job's memory, but the time does. */
pc_status value_pass(const value_plan *plan, value_kind kind, int phase, job *work,
                     byte_buffer *out, pc_error *error);

#endif
