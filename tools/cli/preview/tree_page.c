#include "tools/cli/preview/tree_files.h"
#include "tools/cli/preview/wording.h"
#include "tools/render/html.h"

/* The root comes last in the page, so that a style rule can hide it behind any other section. */
static const char style[] =
    "<style>section,section:target~#s0{display:none}section:target,#s0{display:block}"
    "section{scroll-margin-top:100vh}nav a{display:inline-block;margin:0 .5em .5em 0;"
    "padding:.5em .8em;border:1px solid;border-radius:.3em;text-decoration:none}</style>\n";

static void write_figure(const pc_step *step, byte_buffer *page)
{
    int rows;
    picture image = standing_picture(step->board, &rows);
    if (step->move.piece != PC_NO_PIECE)
        picture_place(&image, step->move);
    phrase caption = {"No move helps"};
    if (step->move.piece != PC_NO_PIECE)
        snprintf(caption.text, sizeof caption.text, "%s %c",
                 step->move.hold ? "Hold, then place" : "Place", piece_letter(step->move.piece));
    else if (step->move.hold)
        caption = (phrase){"Hold"};
    html_figure(page, grid_of_picture(&image, rows), caption.text, NULL);
}

static void write_links(const decision_tree *tree, const pc_step *step, byte_buffer *page)
{
    bool any = false;
    for (int piece = 0; piece < PC_PIECES; piece++) {
        if (!step->next[piece])
            continue;
        if (!any)
            buffer_printf(page, "<p>Which piece appears next?</p><nav>");
        any = true;
        buffer_printf(page, "<a href=\"#s%u\"><b>%c</b> %s</a>", step->next[piece],
                      piece_letter(piece),
                      value_phrase(tree->steps[step->next[piece]].value, tree->objective).text);
    }
    if (any)
        buffer_printf(page, "</nav>");
}

/* Once nothing more is revealed, the rest of the moves share one section. */
static void write_sections(const decision_tree *tree, uint32_t number, uint32_t parent,
                           byte_buffer *page)
{
    const pc_step *step = &tree->steps[number];
    for (int piece = 0; piece < PC_PIECES; piece++)
        if (step->next[piece])
            write_sections(tree, step->next[piece], number, page);
    buffer_printf(page, "<section id=\"s%u\"><h2>%s</h2><p>Held <b>%c</b>, queue <b>%s</b></p>",
                  number, value_phrase(step->value, tree->objective).text, piece_letter(step->held),
                  queue_phrase(step->queue, step->queue_length).text);
    html_gallery_begin(page);
    write_figure(step, page);
    for (const pc_step *later = step; later->next[PC_NO_PIECE];) {
        later = &tree->steps[later->next[PC_NO_PIECE]];
        write_figure(later, page);
    }
    html_gallery_end(page);
    write_links(tree, step, page);
    if (number)
        buffer_printf(page, "<nav><a href=\"#s%u\">Back</a><a href=\"#s0\">Start</a></nav>",
                      parent);
    buffer_printf(page, "</section>\n");
}

void tree_to_html(const decision_tree *tree, byte_buffer *page)
{
    phrase title;
    snprintf(title.text, sizeof title.text, "Best %s: %d lines, %s rules",
             objective_names[tree->objective], tree->steps->board.lines, tree->rules);
    html_begin(page, title.text);
    buffer_append(page, style, sizeof style - 1);
    write_sections(tree, 0, 0, page);
    html_end(page);
}
