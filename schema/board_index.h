/* The boards with one number of pieces to go, in ascending order, each with a record number. */
#ifndef SCHEMA_BOARD_INDEX_H
#define SCHEMA_BOARD_INDEX_H

#include "schema/table_writer.h"

#define NO_RECORD UINT32_MAX

enum { INDEX_BLOCK_BOARDS = 256 };

/* Record numbers must be given out in order of first use, from 0. With `records` NULL, each
 * board's number is its rank. */
pc_status board_index_write(table_writer *writer, int to_go, const bitboard *boards,
                            const uint32_t *records, uint32_t count, pc_error *error);

typedef struct {
    const table_section *section;
    const uint8_t *first_boards; /* of each block */
    uint32_t count;
    uint32_t key_bytes;
} board_index;

pc_status board_index_open(const table *file, int to_go, board_index *index, pc_error *error);

/* `*record` is NO_RECORD if the board is not there. */
pc_status board_index_find(const board_index *index, table_reader *reader, bitboard board,
                           uint32_t *record, pc_error *error);

/* Unpacks one block: `*count` boards, and their record numbers unless `records` is NULL. */
pc_status board_index_block(const board_index *index, table_reader *reader, uint32_t block,
                            bitboard *boards, uint32_t *records, uint32_t *count, pc_error *error);

/* Unpacks all index->count boards, and their record numbers unless `records` is NULL. */
pc_status board_index_load(const board_index *index, job *work, bitboard *boards, uint32_t *records,
                           pc_error *error);

#endif
