#include "tools/cli/openers/study.h"

#include "game/notation/pattern/pattern.h"
#include "query/openers/book.h"
#include "query/session.h"

enum { GROUP_BYTES = 48, SUMMARY_BYTES = 96 };

pc_status study_entry(deck *cards, pc_session *session, const pc_book *book, size_t entry,
                      bool mirrored, pc_error *error)
{
    pc_book_figures figures;
    TRY(pc_book_figures_of(session, book, entry, mirrored, &figures, error));
    const opener *line = &book->entries[entry];
    char name[PC_OPENER_NAME_BYTES + 32], leftover[] = " (? held)";
    leftover[2] = piece_letter(opener_leftover(line, mirrored));
    (void)snprintf(name, sizeof name, "%s%s", line->name,
                   cards->list && line->leftover != PC_NO_PIECE ? leftover : "");
    card shown = {name,
                  line->source,
                  line->note,
                  .build = figures.build,
                  .build_mirror = figures.build_mirror,
                  .clear = figures.clear,
                  .overall = figures.through[line->step_count - 1],
                  .saved = -1,
                  .seen = -1,
                  .mean_score = figures.mean_score};
    for (const book_step *step = line->steps; step < line->steps + line->step_count; step++) {
        if (step->kind != STEP_SHAPE)
            continue;
        tiling shape = mirrored ? tiling_mirror(step->ways.items) : step->ways.items[0];
        shown.pictures[shown.picture_count++] = tiling_picture(&shape);
    }
    return deck_add(cards, &shown, error);
}

pc_status study_book(deck *cards, pc_session *session, const pc_book *book, pc_error *error)
{
    deck_group(cards, "Book",
               "build is the first step; PC is the closing clear; overall is the whole chain");
    for (size_t i = 0; i < book->count; i++)
        TRY(study_entry(cards, session, book, i, false, error));
    return PC_OK;
}

static pc_status add_openings(deck *cards, const pc_opening *setups, size_t count, pc_error *error)
{
    for (size_t i = 0; i < count; i++) {
        card shown = card_of_opening(&setups[i]);
        TRY(deck_add(cards, &shown, error));
    }
    return PC_OK;
}

static leftover_deal deal_of_leftover(const pc_piece *leftover, size_t count)
{
    leftover_deal deal = {PC_NO_PIECE, 0, board_to_go(0, 4) + 1};
    for (size_t i = 0; i < count; i++) {
        deal.held = bag_has(deal.bag, leftover[i]) ? leftover[i] : deal.held;
        deal.bag |= (pc_bag)(1u << leftover[i]);
    }
    return deal;
}

pc_status study_set(deck *cards, pc_session *session, bool dpc, const pc_piece *leftover,
                    size_t count, pc_opening_set *set, pc_error *error)
{
    /* Each clear takes ten pieces, so the size of the leftover tells which one this is. */
    static const char *const clears[PC_PIECES] = {"3rd PC", "5th PC", "7th PC", "2nd PC",
                                                  "4th PC", "6th PC", "1st PC"};
    TRY(dpc ? pc_dpc_set(session, leftover[0], set, error)
            : pc_opener_set(session, leftover, count, set, error));
    byte_buffer name = {0}, summary = {0};
    buffer_printf(&name, "%s, ", dpc ? "DPC" : clears[count - 1]);
    put_pieces(&name, leftover, (int)count);
    buffer_printf(&summary, "%s, the first of %zu that fits", session_rules(session)->name,
                  set->count);
    put_chance(&summary, "build", set->build);
    put_chance(&summary, "overall", set->overall);
    deck_group(cards, buffer_text(&name), buffer_text(&summary));
    buffer_free(&name);
    buffer_free(&summary);
    cards->deal = dpc ? (leftover_deal){0} : deal_of_leftover(leftover, count);
    return add_openings(cards, set->setups, set->count, error);
}

/* The leftovers of `size` pieces, with one of them twice or not. */
static pc_status study_size(deck *cards, pc_session *session, bool dpc, int size, bool repeats,
                            pc_error *error)
{
    for (int bag = 1; bag <= PC_FULL_BAG; bag++) {
        pc_piece pieces[PC_PIECES + 1];
        int count = repeats;
        for (int i = 0; i < PC_PIECES; i++)
            if (bag_has(bag, listing_order[i]))
                pieces[count++] = listing_order[i];
        for (int twice = repeats; count == size && twice < (repeats ? count : 1); twice++) {
            pc_opening_set set;
            pieces[0] = pieces[twice];
            TRY(study_set(cards, session, dpc, pieces, (size_t)count, &set, error));
        }
    }
    return PC_OK;
}

pc_status study_sets(deck *cards, pc_session *session, bool dpc, pc_error *error)
{
    static const int sizes[PC_PIECES] = {7, 4, 1, 5, 2, 6, 3};
    if (dpc)
        return study_size(cards, session, true, 1, false, error);
    for (int i = 0; i < 2 * PC_PIECES; i++)
        TRY(study_size(cards, session, false, sizes[i / 2], i % 2, error));
    return PC_OK;
}

pc_status study_dpc_setups(deck *cards, pc_session *session, pc_piece leftover, size_t top,
                           pc_error *error)
{
    size_t count = 0;
    TRY(pc_dpc_setups(session, leftover, NULL, 0, &count, error));
    top = min_size(top, count);
    char name[GROUP_BYTES], summary[SUMMARY_BYTES];
    (void)snprintf(name, sizeof name, "DPC, %c", piece_letter(leftover));
    (void)snprintf(summary, sizeof summary, "%s, the best %zu of %zu", session_rules(session)->name,
                   top, count);
    deck_group(cards, name, summary);
    set_count(cli_result(cards->request), "found", count);
    pc_opening *setups = job_alloc(session_job(session), top, sizeof *setups, error);
    pc_status status =
        setups ? pc_dpc_setups(session, leftover, setups, top, &count, error) : PC_ERR_MEMORY;
    if (status == PC_OK)
        status = add_openings(cards, setups, top, error);
    job_free(setups);
    return status;
}
