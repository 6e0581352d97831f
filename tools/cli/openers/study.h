/* What there is to learn, as cards: book entries, sets to memorise and DPC setups. */
#ifndef TOOLS_CLI_OPENERS_STUDY_H
#define TOOLS_CLI_OPENERS_STUDY_H

#include "tools/cli/openers/cards.h"

pc_status study_entry(deck *cards, pc_session *session, const pc_book *book, size_t entry,
                      bool mirrored, pc_error *error);
pc_status study_book(deck *cards, pc_session *session, const pc_book *book, pc_error *error);

/* The set for one leftover; for a DPC that is one piece. Its figures go to `set`. */
pc_status study_set(deck *cards, pc_session *session, bool dpc, const pc_piece *leftover,
                    size_t count, pc_opening_set *set, pc_error *error);

/* The sets of all leftovers. */
pc_status study_sets(deck *cards, pc_session *session, bool dpc, pc_error *error);

/* The best `top` DPC setups of a leftover. */
pc_status study_dpc_setups(deck *cards, pc_session *session, pc_piece leftover, size_t top,
                           pc_error *error);

#endif
