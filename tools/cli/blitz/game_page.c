/* The board, its caption and the chart's cursor share one SVG timeline, which the controls move. */
#include "tools/cli/blitz/game_page.h"

#include <inttypes.h>

#include "tools/cli/blitz/chart.h"
#include "tools/cli/blitz/game_report.h"
#include "tools/render/html.h"
#include "tools/render/image.h"

enum { CELL_PIXELS = 24, LEAST_ROWS = 8, BOARD_LEFT = CHART_LEFT, CHART_HEIGHT = 350 };

static const double SECONDS_A_MOVE = 0.25;

static int rows_needed(const pc_blitz_start *start, const pc_blitz_game *game)
{
    picture image = picture_of_field(&start->field);
    int rows = LEAST_ROWS;
    for (int i = 0; i < game->totals.pieces; i++) {
        picture_place(&image, game->moves[i].move);
        rows = picture_height(&image) > rows ? picture_height(&image) : rows;
        picture_clear_rows(&image);
    }
    return rows;
}

static void draw_chart(byte_buffer *page, const pc_blitz_game *game, double seconds)
{
    chart plot = chart_begin(page, seconds, (double)game->totals.score, "seconds", 1);
    chart_line_begin(&plot, "score");
    chart_point(&plot, 0, 0);
    for (int i = 0; i < game->totals.pieces; i++)
        chart_point(&plot, report_seconds(&game->moves[i]), (double)game->moves[i].score);
    chart_line_end(&plot);
    chart_end(&plot);
}

static void draw_caption(byte_buffer *page, const pc_blitz_move *move, int number)
{
    char event[EVENT_BYTES];
    report_event(move, event);
    buffer_printf(page,
                  "<g transform=\"translate(%d)\"><text y=\"20\" font-size=\"22\">%" PRId64
                  "</text><text y=\"48\">move %d, %.2f s, level %d</text><text y=\"72\">%s</text>"
                  "<text y=\"96\">",
                  BOARD_LEFT + (PC_WIDTH + 1) * CELL_PIXELS, move->score, number,
                  report_seconds(move), move->level, event);
    for (int i = 0; i < move->key_count; i++)
        buffer_printf(page, "%s ", pc_key_name(move->keys[i]));
    buffer_printf(page, "</text></g>");
}

static void draw_frames(byte_buffer *page, const pc_blitz_start *start, const pc_blitz_game *game,
                        int rows, double seconds)
{
    picture image = picture_of_field(&start->field);
    for (int i = 0; i < game->totals.pieces; i++) {
        const pc_blitz_move *move = &game->moves[i];
        buffer_printf(page,
                      "<g display=\"none\"><set attributeName=\"display\" to=\"inline\" "
                      "begin=\"%.2fs\" dur=\"%.2fs\"%s/><g transform=\"translate(%d)\">",
                      i * SECONDS_A_MOVE, SECONDS_A_MOVE,
                      i + 1 == game->totals.pieces ? " fill=\"freeze\"" : "", BOARD_LEFT);
        picture_place(&image, move->move);
        render_svg(page, grid_of_picture(&image, rows), CELL_PIXELS);
        picture_clear_rows(&image);
        buffer_printf(page, "</g>");
        draw_caption(page, move, i + 1);
        buffer_printf(page, "<path d=\"M%.1f %dv%d\" stroke=\"#d55e00\"/></g>\n",
                      CHART_LEFT + report_seconds(move) / seconds * (CHART_RIGHT - CHART_LEFT),
                      (rows + 1) * CELL_PIXELS + CHART_TOP, CHART_BOTTOM - CHART_TOP);
    }
}

void game_page(byte_buffer *page, const pc_blitz_start *start, const pc_blitz_game *game)
{
    const pc_blitz_totals *totals = &game->totals;
    int rows = rows_needed(start, game);
    double seconds = totals->pieces ? report_seconds(&game->moves[totals->pieces - 1]) : 1;
    html_begin(page, "A simulated Blitz game");
    buffer_printf(page, "<p>Score %" PRId64 ": %d piece%s, %d line%s, %d all clear%s.</p>\n",
                  totals->score, COUNTED(totals->pieces), COUNTED(totals->lines),
                  COUNTED(totals->all_clears));
    buffer_printf(page,
                  "<p><button onclick=\"game.unpauseAnimations()\">Play</button> "
                  "<button onclick=\"game.pauseAnimations()\">Pause</button> "
                  "<label>Go to a move <input type=\"range\" min=\"1\" max=\"%d\" value=\"1\" "
                  "style=\"width:28em\" oninput=\"game.pauseAnimations();"
                  "game.setCurrentTime((this.value-0.5)*%.2f)\"></label></p>\n",
                  totals->pieces, SECONDS_A_MOVE);
    buffer_printf(page,
                  "<svg id=\"game\" width=\"%d\" height=\"%d\" fill=\"currentColor\">\n"
                  "<g transform=\"translate(0 %d)\">",
                  CHART_WIDTH, (rows + 1) * CELL_PIXELS + CHART_HEIGHT, (rows + 1) * CELL_PIXELS);
    draw_chart(page, game, seconds);
    buffer_printf(page, "</g>\n");
    draw_frames(page, start, game, rows, seconds);
    buffer_printf(page, "</svg>\n");
    html_end(page);
}
