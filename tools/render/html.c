#include "tools/render/html.h"

#include "game/notation/field/fumen.h"
#include "tools/render/image.h"

enum { FIGURE_CELL_PIXELS = 16 };

static const char style[] =
    ":root{color-scheme:light dark}"
    "body{font:15px/1.5 system-ui,sans-serif;margin:2em}"
    ".gallery{display:flex;flex-wrap:wrap;gap:1.2em;align-items:baseline}"
    "p,figcaption{white-space:pre-line}"
    "figure{margin:0}figure svg{display:block}"
    "figcaption{font-size:13px;width:0;min-width:100%;overflow-wrap:anywhere}"
    "table{border-collapse:collapse}td,th{padding:.1em 1em .1em 0;text-align:left}";

void html_begin(byte_buffer *page, const char *title)
{
    buffer_printf(page, "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                        "<meta name=\"viewport\" content=\"width=device-width\">\n");
    html_element(page, "title", title);
    buffer_printf(page, "<style>%s</style>\n</head>\n<body>\n", style);
    html_element(page, "h1", title);
}

void html_end(byte_buffer *page)
{
    buffer_printf(page, "</body>\n</html>\n");
}

void html_text(byte_buffer *page, const char *text)
{
    static const char special[] = "&<>\"'";
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
    while (*text) {
        size_t plain = strcspn(text, special);
        buffer_append(page, text, plain);
        text += plain;
        if (*text)
            buffer_printf(page, "%s", entities[strchr(special, *text++) - special]);
    }
}

void html_element(byte_buffer *page, const char *tag, const char *text)
{
    buffer_printf(page, "<%s>", tag);
    html_text(page, text);
    buffer_printf(page, "</%s>\n", tag);
}

void html_gallery_begin(byte_buffer *page)
{
    buffer_printf(page, "<div class=\"gallery\">\n");
}

void html_gallery_end(byte_buffer *page)
{
    buffer_printf(page, "</div>\n");
}

void html_figure(byte_buffer *page, grid view, const char *caption, const char *fumen_text)
{
    buffer_printf(page, "<figure>");
    if (fumen_text) {
        buffer_printf(page, "<a href=\"" FUMEN_VIEWER);
        html_text(page, fumen_text);
        buffer_printf(page, "\">");
    }
    render_svg(page, view, FIGURE_CELL_PIXELS);
    if (fumen_text)
        buffer_printf(page, "</a>");
    html_element(page, "figcaption", caption);
    buffer_printf(page, "</figure>\n");
}
