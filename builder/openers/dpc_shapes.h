/* Every way to lay a bag and one more piece so that a T completes two rows of six. */
#ifndef BUILDER_OPENERS_DPC_SHAPES_H
#define BUILDER_OPENERS_DPC_SHAPES_H

#include "query/openers/dpc_table.h"

/* Where the T goes, and the two rows that it clears. */
typedef struct {
    uint64_t cells, rows;
    uint64_t corners; /* those inside the field */
} spin_slot;

enum { MAX_SPIN_SLOTS = 320 };

size_t spin_slots(spin_slot slots[MAX_SPIN_SLOTS]);

/* `leftover` is the piece that the shape holds twice. */
typedef pc_status shape_visitor(void *context, const tiling *shape, pc_piece leftover,
                                pc_error *error);

/* Visits the shapes around one slot in which every piece rests on something, and that leave at most
 * `covered` empty cells under filled ones. Whether they can be built is not checked. */
pc_status dpc_shapes(const spin_slot *slot, int covered, shape_visitor *visit, void *context,
                     pc_error *error);

#endif
