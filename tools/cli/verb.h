/* What a verb of the command is, and what it is given to work with. */
#ifndef TOOLS_CLI_VERB_H
#define TOOLS_CLI_VERB_H

#include <jansson.h>
#include <stdio.h>

#include "game/support/error.h"
#include "pcbase/base.h"

/* One question: the command line, or one row of a batch laid over it. */
typedef struct cli_request cli_request;

typedef struct {
    const char *name;     /* without the dashes */
    const char *argument; /* its name in the help, such as "FILE"; NULL for a flag */
    const char *help;
    char letter;  /* a short form, or 0 */
    bool repeats; /* may be given several times */
} cli_option;

/* The options that mean the same everywhere. Every verb has --json and --help. */
enum {
    CLI_RULES = 1 << 0,   /* --rules, --tables */
    CLI_LIMITS = 1 << 1,  /* --threads, --memory, --time-limit */
    CLI_FIELD = 1 << 2,   /* --field, --page, --lines */
    CLI_BAG = 1 << 3,     /* --bag */
    CLI_HELD = 1 << 4,    /* --held */
    CLI_QUEUE = 1 << 5,   /* --queue */
    CLI_PATTERN = 1 << 6, /* --pattern */
    CLI_HOLD = 1 << 7,    /* --hold use|avoid */
    CLI_BATCH = 1 << 8,   /* --batch */
};

/* Defined as `const cli_verb NAME_verb`, and listed in `verbs` in its folder's meson.build. */
typedef struct {
    const char *name;
    const char *summary;        /* one line */
    const char *operands;       /* for the usage line, such as "NAME"; NULL if it takes none */
    const char *example;        /* a whole command line */
    unsigned shared;            /* CLI_RULES | ... */
    const cli_option *options;  /* its own; ends with {0}, or NULL */
    const char *const *columns; /* the result keys that a batch prints as columns; NULL-ended */
    /* PC_ERR_INPUT and PC_ERR_LIMIT exit with 2, other failures with 1. */
    pc_status (*run)(cli_request *request, pc_error *error);
} cli_verb;

/* Options. The readers leave `*value` as it is when the option was not given. */
const char *cli_value(const cli_request *request, const char *name); /* NULL if not given */
const char *cli_nth_value(const cli_request *request, const char *name, size_t n);
const char *cli_operand(const cli_request *request, size_t n); /* NULL past the last */
bool cli_flag(const cli_request *request, const char *name);
pc_status cli_integer(const cli_request *request, const char *name, int64_t least, int64_t most,
                      int64_t *value, pc_error *error);
pc_status cli_number(const cli_request *request, const char *name, double least, double most,
                     double *value, pc_error *error);
/* `*value` becomes the index of the word among `choices`, which ends with NULL. */
pc_status cli_choice(const cli_request *request, const char *name, const char *const *choices,
                     int *value, pc_error *error);

/* The shared options, with their defaults. */
pc_status cli_limits(cli_request *request, pc_limits *limits, pc_error *error); /* Ctrl-C too */
/* For --rules and --tables, with cli_limits; kept across the rows of a batch. Sets "rules" in the
 * result. */
pc_status cli_session(cli_request *request, pc_session **session, pc_error *error);
/* The same, with `rules` in the place of --rules. */
pc_status cli_session_under(cli_request *request, const char *rules, pc_session **session,
                            pc_error *error);
/* --field and --lines as a checked board, full rows where they were. Sets "lines" in the result. */
pc_status cli_board(cli_request *request, pc_board *board, pc_error *error);
pc_status cli_field(cli_request *request, pc_field *field, pc_error *error); /* any height */
pc_status cli_bag(const cli_request *request, pc_bag *bag, pc_error *error); /* default: fresh */
pc_status cli_held(const cli_request *request, pc_piece *held, pc_error *error); /* default: none */
pc_status cli_hold(const cli_request *request, bool *use_hold, pc_error *error); /* default: use */
/* --queue, which must be given. */
pc_status cli_queue(const cli_request *request, pc_piece *queue, size_t capacity, size_t *count,
                    pc_error *error);

/* The answer: a verb fills this object, which is printed for --json and --batch. */
json_t *cli_result(cli_request *request);

/* Where to print the answer for a person; NULL under --json and --batch. */
FILE *cli_text(cli_request *request);

/* False when only the verb's `columns` will be printed, so that the rest may be skipped. */
bool cli_wants_detail(const cli_request *request);
bool cli_in_batch(const cli_request *request);

/* A JSON string from any bytes: those that are not UTF-8 become U+FFFD. */
json_t *json_text(const char *text);

/* As --held and --bag take them. */
json_t *cli_piece_json(pc_piece piece);
json_t *cli_bag_json(pc_bag bag);

/* {"piece", "hold", "cells", "spin"} */
json_t *cli_move_json(pc_move move);

#endif
