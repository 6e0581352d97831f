/* pcbase: sets of queues, and wishes about the pieces that a perfect clear leaves over.
 *
 * Both objects are read-only once made, so threads may share them. docs/patterns.md has the
 * notation.
 */
#ifndef PCBASE_PATTERN_H
#define PCBASE_PATTERN_H

#include "pcbase/core.h"

enum { PC_MAX_PATTERN_LENGTH = 44, PC_MAX_SAVES = 32 };

/* A pattern with more queues is refused, so that every count is exact as a double too. */
#define PC_MAX_PATTERN_QUEUES ((UINT64_C(1) << 53) - 1)

/* Queues of one length, held as an automaton and never listed. */
typedef struct pc_pattern pc_pattern;

/* Reads solution-finder's notation and the community extensions. A relative `<file>` in the text
 * is looked for in `folder`; with `folder` NULL no file is ever opened. */
PC_API pc_status pc_pattern_parse(const char *text, const char *folder, pc_pattern **pattern,
                                  pc_error *error);

/* Reads a pattern file: one pattern a line. */
PC_API pc_status pc_pattern_read(const char *path, pc_pattern **pattern, pc_error *error);

/* Queues of `length` pieces: `held` unless it is PC_NO_PIECE, then what `bag` and fresh bags can
 * deal. */
PC_API pc_status pc_pattern_from_bag(pc_piece held, pc_bag bag, int length, pc_pattern **pattern,
                                     pc_error *error);

/* NULL is allowed. */
PC_API void pc_pattern_free(pc_pattern *pattern);

PC_API int pc_pattern_length(const pc_pattern *pattern);

/* How many distinct queues there are; at least 1. */
PC_API uint64_t pc_pattern_count(const pc_pattern *pattern);

/* Writes the pc_pattern_length pieces of queue `number`, which must be below the count. Queues are
 * numbered in the order TILJSZO. */
PC_API void pc_pattern_queue(const pc_pattern *pattern, uint64_t number, pc_piece *queue);

/* Save expressions in order of priority, such as "T, LJ || O". */
typedef struct pc_saves pc_saves;

PC_API pc_status pc_saves_parse(const char *text, pc_saves **saves, pc_error *error);

/* NULL is allowed. */
PC_API void pc_saves_free(pc_saves *saves);

/* From 1 to PC_MAX_SAVES. */
PC_API int pc_saves_count(const pc_saves *saves);

/* The expression's `#label`, or else its text. It lives as long as `saves`. */
PC_API const char *pc_saves_label(const pc_saves *saves, int index);

#endif
