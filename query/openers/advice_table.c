#include "query/openers/advice_table.h"

#include "query/openers/opener_tables.h"
#include "schema/records.h"

_Static_assert(START_COUNT % ADVICE_BLOCK_SCORES == 0, "every block is full");

uint32_t hand_number(const pc_piece pieces[HAND_PIECES], pc_bag bag)
{
    uint32_t number = 0;
    for (int i = 0; i < HAND_PIECES; i++)
        number = number * PC_PIECES + pieces[i];
    return number * (PC_FULL_BAG + 1) + bag;
}

pc_bag hand_numbered(uint32_t number, pc_piece pieces[HAND_PIECES])
{
    uint32_t digits = number / (PC_FULL_BAG + 1);
    for (int i = HAND_PIECES; i-- > 0; digits /= PC_PIECES)
        pieces[i] = digits % PC_PIECES;
    return number % (PC_FULL_BAG + 1);
}

pc_status advice_table_find(pc_session *session, const table **file, pc_error *error)
{
    uint64_t hash = 0;
    TRY(shipped_scoring_hash(&hash, error));
    table_identity identity = opener_table_identity(session, ADVICE_KIND, ADVICE_REVISION, hash);
    return base_table(session_base(session), &identity, file, error);
}

pc_status advice_read_hand(const table *file, table_reader *reader, uint32_t number,
                           hand_advice *advice, pc_error *error)
{
    const table_section *section = NULL;
    pc_piece hand[HAND_PIECES];
    hand_numbered(number, hand);
    TRY(table_section_named(file, ADVICE_HANDS_SECTION, &section, error));
    TRY(read_fixed_record(section, reader, number, ADVICE_BLOCK_HANDS, advice, sizeof *advice,
                          error));
    return opening_is_sound(file, hand, advice->best) && advice->mean_score >= 0
               ? PC_OK
               : section_malformed(section, number / ADVICE_BLOCK_HANDS, error);
}

pc_status advice_read_score(const table *file, table_reader *reader, uint32_t start,
                            double *mean_score, pc_error *error)
{
    const table_section *section = NULL;
    TRY(table_section_named(file, ADVICE_SCORES_SECTION, &section, error));
    TRY(read_fixed_record(section, reader, start, ADVICE_BLOCK_SCORES, mean_score,
                          sizeof *mean_score, error));
    return *mean_score >= 0 ? PC_OK
                            : section_malformed(section, start / ADVICE_BLOCK_SCORES, error);
}
