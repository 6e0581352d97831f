/* Self-contained HTML pages. Every `const char *` here is text, and is escaped. */
#ifndef TOOLS_RENDER_HTML_H
#define TOOLS_RENDER_HTML_H

#include "game/support/bytes.h"
#include "tools/render/grid.h"

/* Opens the page, with `title` as its heading too. */
void html_begin(byte_buffer *page, const char *title);
void html_end(byte_buffer *page);

/* Safe between tags and inside a quoted attribute. */
void html_text(byte_buffer *page, const char *text);

/* <TAG>text</TAG>, such as "h2", "p" or "td". */
void html_element(byte_buffer *page, const char *tag, const char *text);

/* Figures between these two flow in rows. */
void html_gallery_begin(byte_buffer *page);
void html_gallery_end(byte_buffer *page);

/* A picture over its caption, linked to a viewer of `fumen_text` unless that is NULL. */
void html_figure(byte_buffer *page, grid view, const char *caption, const char *fumen_text);

#endif
