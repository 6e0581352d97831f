/* The explorer's JSON answers. docs/explorer.md describes them. */
#ifndef TOOLS_SERVE_API_H
#define TOOLS_SERVE_API_H

#include <jansson.h>

#include "game/notation/field/field_text.h"
#include "pcbase/best.h"
#include "pcbase/potential.h"
#include "tools/serve/desk.h"

enum { ASK_FIELD, ASK_PAGE, ASK_LINES, ASK_RULES, ASK_BAG, ASK_HELD, ASK_NEXT, ASK_COUNT };

/* A request's parameters; NULL where not given. */
typedef struct {
    const char *values[ASK_COUNT];
} api_parameters;

/* An unknown or repeated name is an error. The texts are not copied. */
pc_status api_parameter(api_parameters *parameters, const char *name, const char *value,
                        pc_error *error);

typedef struct {
    ticket seat;
    parsed_field field;
    int lines; /* as asked, or 0 */
    pc_state state;
    pc_piece next[PC_MAX_TO_GO + 1]; /* known pieces, dealt from the state's bag */
    size_t next_count;
    pc_bag bag_after; /* what they leave of it */
    json_t *answer;
} api_question;

typedef pc_status api_function(api_question *question, pc_error *error);

typedef struct {
    const char *path;
    bool needs_board;
    api_function *answer;
} api_route;

const api_route *api_find(const char *path); /* or NULL */

/* Fills `answer`. `socket` is the client's. */
pc_status api_answer(const api_route *route, desk *office, int socket,
                     const api_parameters *parameters, json_t *answer, pc_error *error);

api_function api_moves, api_solutions;

/* As --field takes them. */
json_t *rows_json(const picture *image);
json_t *fumen_json(const picture *image);

#endif
