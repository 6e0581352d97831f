/* Listing a build's boards, with checkpoints. */
#ifndef BUILDER_LOOKUP_SAVED_LISTING_H
#define BUILDER_LOOKUP_SAVED_LISTING_H

#include "builder/build.h"

/* Free the graph whether or not this succeeds. */
pc_status build_list_boards(table_build *build, board_graph *graph, pc_error *error);

#endif
