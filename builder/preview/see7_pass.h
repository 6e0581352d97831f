/* The backward pass that values every see-7 start on each board one move from the root. */
#ifndef BUILDER_PREVIEW_SEE7_PASS_H
#define BUILDER_PREVIEW_SEE7_PASS_H

#include "builder/preview/sweep.h"
#include "game/support/bytes.h"
#include "query/preview/tables/see7.h"

/* A unit is the seven slices that share c5 and c4 (see lanes.h). */
enum { SEE7_UNITS = PC_PIECES * PC_PIECES };

typedef struct {
    const class_graph *classes;
    int top; /* the layer below the root */
    job *work;
    layer_rows layers[SEE7_MOST_TO_GO];
    uint8_t *scratch;
    slice_lanes lanes;
} see7_pass;

/* Free the pass whether or not this succeeds. */
pc_status see7_pass_open(see7_pass *pass, const class_graph *classes, job *work, pc_error *error);
void see7_pass_free(see7_pass *pass);

/* Appends, for each start of the unit, its number in four bytes and then one byte for each class
 * of the top layer: the deals that optimal play wins from there. */
pc_status see7_pass_unit(see7_pass *pass, size_t unit, byte_buffer *out, pc_error *error);

#endif
