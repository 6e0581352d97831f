/* An optimal decision tree as a file. */
#ifndef TOOLS_CLI_PREVIEW_TREE_FILES_H
#define TOOLS_CLI_PREVIEW_TREE_FILES_H

#include "game/support/bytes.h"
#include "pcbase/best.h"

typedef struct {
    const pc_step *steps;
    size_t count;
    const char *rules;
    int objective;
} decision_tree;

void tree_to_json(const decision_tree *tree, byte_buffer *out);

/* One page without scripts or outside assets. Each position has its own address. */
void tree_to_html(const decision_tree *tree, byte_buffer *page);

#endif
