/* What the builds of `reach` and `chance` share: saving a solved layer, and writing it. */
#ifndef BUILDER_LOOKUP_LAYERS_H
#define BUILDER_LOOKUP_LAYERS_H

#include "builder/build.h"
#include "query/lookup/lookup.h"

pc_status layer_save(table_build *build, const solved_layer *layer, int to_go, size_t boards,
                     pc_error *error);

/* Leaves `layer` empty unless `*found`. */
pc_status layer_restore(table_build *build, solved_layer *layer, int to_go, size_t boards,
                        bool *found, pc_error *error);

/* Starts as {0}. */
typedef struct {
    uint64_t boards, records, record_bytes, unshared_bytes;
    layer_counts counts;
} layer_totals;

typedef void record_packer(word_span record, int to_go, byte_buffer *out);

/* Puts about `block_bytes` of packed records in a block. */
pc_status layer_write(table_build *build, const graph_layer *boards, const solved_layer *layer,
                      int to_go, record_packer *pack, size_t block_bytes, layer_totals *totals,
                      pc_error *error);
pc_status layer_totals_write(table_build *build, const layer_totals *totals, pc_error *error);

/* Checks one board of a table against a live search; `*agrees` is the verdict. */
typedef pc_status board_check(const layered_table *layers, pc_session *live, bitboard board,
                              uint32_t number, bool *agrees, pc_error *error);

/* Checks a seeded sample of the boards that a live search is quick for. */
pc_status layers_check_sample(const table *file, pc_session *live, size_t samples,
                              board_check *check, pc_error *error);

#endif
