/* A small question for each subject of the public API. Any thread may ask them. */
#ifndef TESTS_QUERY_THREADS_QUESTIONS_H
#define TESTS_QUERY_THREADS_QUESTIONS_H

#include "game/support/bytes.h"
#include "pcbase/base.h"
#include "pcbase/pattern.h"

/* What all the threads share, besides the base. */
typedef struct {
    pc_board board; /* with five to go */
    pc_pattern *pattern, *two_line_pattern;
    pc_saves *saves;
} question_inputs;

/* Writes the answer as text. */
typedef pc_status question(pc_session *session, const question_inputs *given, byte_buffer *answer,
                           pc_error *error);

enum { QUESTIONS = 10 };
extern question *const questions[QUESTIONS];

#endif
