#include "tools/cli/openers/cards.h"

#include <inttypes.h>
#include <stdlib.h>

#include "game/notation/field/fumen.h"
#include "tools/cli/percentage.h"
#include "tools/cli/sheet.h"
#include "tools/render/html.h"
#include "tools/render/terminal.h"

card card_of_opening(const pc_opening *setup)
{
    const picture empty = {0};
    card made = {.picture_count = 1,
                 .pictures = {picture_of_solution(&empty, setup->moves, (size_t)setup->move_count)},
                 .move_count = setup->move_count,
                 .build = setup->build,
                 .clear = setup->clear,
                 .saved = -1,
                 .seen = -1,
                 .mean_score = setup->mean_score};
    memcpy(made.moves, setup->moves, sizeof made.moves);
    return made;
}

pc_status deck_start(deck *cards, export_format implied, const char *title, const job *work,
                     pc_error *error)
{
    TRY(document_start(cards->request, implied, work, &cards->out, error));
    cards->split = cli_flag(cards->request, "split");
    cards->text = document_summary(cards->request, &cards->out);
    if (cards->out.format == EXPORT_HTML)
        html_begin(&cards->out.text, title);
    if (cards->out.format == EXPORT_CSV)
        put_text(&cards->out.text, "group,number,name,field,fumen,build,build_mirror,build_total,"
                                   "solved,total,overall,save,see,mean_score,source\n");
    return PC_OK;
}

void deck_list_under(deck *cards, const char *key)
{
    cards->list = json_array();
    json_object_set_new(cli_result(cards->request), key, cards->list);
}

static void close_gallery(deck *cards)
{
    if (cards->in_gallery)
        html_gallery_end(&cards->out.text);
    cards->in_gallery = false;
}

void deck_group(deck *cards, const char *name, const char *summary)
{
    close_gallery(cards);
    if (cards->text)
        (void)fprintf(cards->text, "%s%s: %s\n", *cards->group ? "\n" : "", name, summary);
    (void)snprintf(cards->group, sizeof cards->group, "%s", name);
    cards->number = 0;
    if (cards->out.format == EXPORT_HTML) {
        html_element(&cards->out.text, "h2", name);
        html_element(&cards->out.text, "p", summary);
    }
}

void put_chance(byte_buffer *line, const char *label, pc_chance chance)
{
    if (chance.total)
        buffer_printf(line, "%s%s %.2f%% (%" PRIu64 "/%" PRIu64 ")", line->size ? ", " : "", label,
                      shown_percent(chance.solved, chance.total), chance.solved, chance.total);
}

static const char *describe(deck *cards, const card *shown)
{
    byte_buffer *line = &cards->line;
    line->size = 0;
    put_text(line, shown->name ? shown->name : "");
    put_chance(line, "build", shown->build);
    put_chance(line, "with mirror", shown->build_mirror);
    put_chance(line, "PC", shown->clear);
    if (shown->overall.total)
        buffer_printf(line, ", overall %.2f%%",
                      shown_percent(shown->overall.solved, shown->overall.total));
    if (shown->saved >= 0)
        buffer_printf(line, ", save %.2f%%", shown_share(shown->saved));
    if (shown->seen >= 0)
        buffer_printf(line, ", with limited sight %.2f%%", shown_share(shown->seen));
    if (shown->mean_score > 0)
        buffer_printf(line, ", mean score %.1f", shown->mean_score);
    return buffer_text(line);
}

static pc_status encode(deck *cards, const card *shown, pc_error *error)
{
    cards->fumen.size = 0;
    if (cards->split && shown->move_count)
        return fumen_encode_moves(&(picture){0}, shown->moves, (size_t)shown->move_count, NULL,
                                  &cards->fumen, error);
    fumen_page pages[PC_MAX_BOOK_STEPS] = {0};
    for (int i = 0; i < shown->picture_count; i++)
        pages[i].field = shown->pictures[i];
    return fumen_encode(pages, shown->picture_count ? (size_t)shown->picture_count : 1,
                        &cards->fumen, error);
}

static void print_card(deck *cards, const card *shown)
{
    grid views[PC_MAX_BOOK_STEPS];
    for (int i = 0; i < shown->picture_count; i++)
        views[i] = grid_of_picture(&shown->pictures[i], 4);
    if (cards->list)
        (void)fprintf(cards->text, "\n%zu. ", cards->number);
    (void)fprintf(cards->text, "%s\n", describe(cards, shown));
    render_terminal_row(cards->text, views, NULL, (size_t)shown->picture_count);
    for (int i = 0; !cards->list && i < shown->move_count; i++)
        (void)fprintf(cards->text, "%s%s%c%s", i ? ", " : "play ",
                      shown->moves[i].hold ? "hold, " : "", piece_letter(shown->moves[i].piece),
                      i + 1 == shown->move_count ? "\n" : "");
    if (cards->sequels.size)
        (void)fprintf(cards->text, "then --pattern '%s'\n", buffer_text(&cards->sequels));
    if (shown->note && *shown->note)
        (void)fprintf(cards->text, "%s\n", shown->note);
    if (shown->source && *shown->source)
        (void)fprintf(cards->text, "source: %s\n", shown->source);
    (void)fprintf(cards->text, FUMEN_VIEWER "%s\n", buffer_text(&cards->fumen));
}

static void set_chance(json_t *object, const char *solved, const char *total, pc_chance chance)
{
    if (!chance.total)
        return;
    set_count(object, solved, chance.solved);
    set_count(object, total, chance.total);
}

static void fill_object(deck *cards, const card *shown, json_t *object)
{
    char rows[PICTURE_TEXT_BYTES];
    picture_text(shown->pictures, rows);
    if (shown->name)
        json_object_set_new(object, "name", json_text(shown->name));
    if (shown->source && *shown->source)
        json_object_set_new(object, "source", json_text(shown->source));
    set_chance(object, "build", "build_total", shown->build);
    set_chance(object, "build_mirror", "build_total", shown->build_mirror);
    set_chance(object, "solved", "total", shown->clear);
    set_chance(object, "overall_solved", "overall_total", shown->overall);
    if (shown->saved >= 0)
        json_object_set_new(object, "save", json_real(shown->saved));
    if (shown->seen >= 0)
        json_object_set_new(object, "see_chance", json_real(shown->seen));
    if (shown->mean_score > 0)
        json_object_set_new(object, "mean_score", json_real(shown->mean_score));
    json_object_set_new(object, "picture", json_string(rows));
    json_object_set_new(object, "fumen", json_string(buffer_text(&cards->fumen)));
    if (cards->sequels.size)
        json_object_set_new(object, "then", json_string(buffer_text(&cards->sequels)));
    json_t *moves = json_array();
    for (int i = 0; i < shown->move_count; i++)
        json_array_append_new(moves, cli_move_json(shown->moves[i]));
    json_object_set_new(object, "moves", moves);
}

static void put_csv_text(byte_buffer *text, const char *cell)
{
    char *written = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&written, &size);
    if (stream)
        sheet_write_cell(stream, cell, ',');
    if (stream && fclose(stream) == 0)
        buffer_append(text, written, size);
    else
        text->failed = true;
    free(written);
}

static void put_count(byte_buffer *text, bool known, uint64_t count)
{
    put_text(text, ",");
    if (known)
        buffer_printf(text, "%" PRIu64, count);
}

static void put_number(byte_buffer *text, bool known, double number)
{
    put_text(text, ",");
    if (known)
        buffer_printf(text, "%.6f", number);
}

static void write_row(deck *cards, const card *shown)
{
    byte_buffer *text = &cards->out.text;
    char rows[PICTURE_TEXT_BYTES];
    picture_text(shown->pictures, rows);
    put_csv_text(text, cards->group);
    buffer_printf(text, ",%zu,", cards->number);
    put_csv_text(text, shown->name ? shown->name : "");
    buffer_printf(text, ",%s,%s", rows, buffer_text(&cards->fumen));
    put_count(text, shown->build.total, shown->build.solved);
    put_count(text, shown->build_mirror.total, shown->build_mirror.solved);
    put_count(text, shown->build.total, shown->build.total);
    put_count(text, shown->clear.total, shown->clear.solved);
    put_count(text, shown->clear.total, shown->clear.total);
    put_number(text, shown->overall.total,
               (double)shown->overall.solved / (double)max_size(shown->overall.total, 1));
    put_number(text, shown->saved >= 0, shown->saved);
    put_number(text, shown->seen >= 0, shown->seen);
    put_number(text, shown->mean_score > 0, shown->mean_score);
    put_text(text, ",");
    put_csv_text(text, shown->source ? shown->source : "");
    put_text(text, "\n");
}

static void draw_card(deck *cards, const card *shown)
{
    if (!cards->in_gallery)
        html_gallery_begin(&cards->out.text);
    cards->in_gallery = true;
    describe(cards, shown);
    for (size_t at = shown->name ? strlen(shown->name) : 0; at < cards->line.size; at++)
        if (cards->line.data[at] == ',')
            cards->line.data[at] = '\n';
    if (shown->source && *shown->source)
        buffer_printf(&cards->line, "\nsource: %s", shown->source);
    for (int i = 0; i == 0 || i < shown->picture_count; i++) {
        html_figure(&cards->out.text, grid_of_picture(&shown->pictures[i], 4),
                    buffer_text(&cards->line), buffer_text(&cards->fumen));
        cards->line.size = 0;
        buffer_printf(&cards->line, "%s, shape %d", shown->name ? shown->name : "", i + 2);
    }
}

pc_status deck_add(deck *cards, const card *added, pc_error *error)
{
    cards->number++;
    TRY(encode(cards, added, error));
    cards->sequels.size = 0;
    if (cards->deal.length)
        put_sequels(&cards->sequels, cards->deal, added->moves, added->move_count);
    if (cards->text && cards->out.format == EXPORT_NONE)
        print_card(cards, added);
    if (!cards->list) {
        fill_object(cards, added, cli_result(cards->request));
    } else if (!cli_text(cards->request) && cli_wants_detail(cards->request)) {
        json_t *object = json_object();
        fill_object(cards, added, object);
        if (json_array_append_new(cards->list, object) != 0)
            return FAIL_MEMORY(error);
    }
    if (cards->out.format == EXPORT_CSV)
        write_row(cards, added);
    else if (cards->out.format == EXPORT_HTML)
        draw_card(cards, added);
    else if (cards->out.format == EXPORT_FUMENS)
        buffer_printf(&cards->out.text, "%s\n", buffer_text(&cards->fumen));
    if (cards->line.failed || cards->fumen.failed || cards->sequels.failed)
        return FAIL_MEMORY(error);
    return document_check(&cards->out, 0, error);
}

pc_status deck_finish(deck *cards, pc_error *error)
{
    close_gallery(cards);
    if (cards->out.format == EXPORT_HTML)
        html_end(&cards->out.text);
    return document_finish(&cards->out, error);
}

void deck_free(deck *cards)
{
    buffer_free(&cards->out.text);
    buffer_free(&cards->line);
    buffer_free(&cards->fumen);
    buffer_free(&cards->sequels);
}
