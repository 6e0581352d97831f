#include "tests/query/threads/askers.h"

#include <pthread.h>

#include "builder/builder.h"
#include "game/notation/kick_file.h"
#include "pcbase/notation.h"
#include "tests/query/threads/questions.h"

#define RULES "jstris"
#define FIVE_TO_GO "XXXXX_____/XXXXX_____/XXXXX_____/XXXXX_____"

enum { ASKERS = 4, THREADS_OF_A_JOB = 3 };

typedef struct {
    pc_base *base;
    const question_inputs *given;
    size_t first_question;
    byte_buffer answers[QUESTIONS];
    pc_error error;
    pc_status status;
    int threads;
} asker;

static void *ask_everything(void *context)
{
    asker *self = context;
    pc_session *session = NULL;
    self->status =
        pc_session_open(self->base, &(pc_limits){.threads = self->threads}, &session, &self->error);
    for (size_t i = 0; self->status == PC_OK && i < QUESTIONS; i++) {
        size_t number = (self->first_question + i) % QUESTIONS;
        self->status =
            questions[number](session, self->given, &self->answers[number], &self->error);
    }
    pc_session_close(session);
    return NULL;
}

/* Two start with the same question, to make its shared state at once; the rest start elsewhere. */
static pc_status ask_at_once(const char *tables, const question_inputs *given, asker *askers,
                             size_t count, pc_error *error)
{
    pc_base *base = NULL;
    TRY(pc_base_open(RULES, tables, &base, error));
    pthread_t threads[ASKERS];
    size_t started = 0;
    for (; started < count; started++) {
        askers[started] = (asker){base, given, .first_question = started < 2 ? 0 : 2 + started,
                                  .threads = count == 1 ? 1 : THREADS_OF_A_JOB};
        if (pthread_create(&threads[started], NULL, ask_everything, &askers[started]) != 0)
            break;
    }
    for (size_t i = 0; i < started; i++)
        pthread_join(threads[i], NULL);
    pc_base_close(base);
    for (size_t i = 0; i < started; i++)
        if (askers[i].status != PC_OK)
            return FAIL(error, askers[i].status, "%s", askers[i].error.message);
    return started == count ? PC_OK : FAIL(error, PC_ERR_SYSTEM, "cannot start a thread");
}

/* askers[0] asks alone, and then the others together. */
static pc_status ask_and_compare(const char *tables, question_inputs *given, asker *askers,
                                 pc_error *error)
{
    TRY(pc_parse_board(FIVE_TO_GO, 4, &given->board, error));
    TRY(pc_pattern_parse("*p6", NULL, &given->pattern, error));
    TRY(pc_pattern_parse("O,[ILJ]!,*p2", NULL, &given->two_line_pattern, error));
    TRY(pc_saves_parse("T", &given->saves, error));
    TRY(ask_at_once("", given, askers, 1, error));
    TRY(ask_at_once(tables, given, askers + 1, ASKERS, error));
    for (size_t number = 0; number < QUESTIONS; number++)
        for (size_t i = 1; i <= ASKERS; i++) {
            const char *alone = buffer_text(&askers[0].answers[number]);
            const char *together = buffer_text(&askers[i].answers[number]);
            if (!*alone || strcmp(alone, together) != 0)
                return FAIL(error, PC_ERR_CORRUPT, "question %zu: '%s' alone, but '%s' together",
                            number, alone, together);
        }
    return PC_OK;
}

pc_status askers_agree(const char *tables, pc_error *error)
{
    question_inputs given = {0};
    asker askers[1 + ASKERS] = {0};
    pc_status status = ask_and_compare(tables, &given, askers, error);
    for (size_t i = 0; i < COUNT_OF(askers); i++)
        for (size_t number = 0; number < QUESTIONS; number++)
            buffer_free(&askers[i].answers[number]);
    pc_pattern_free(given.pattern);
    pc_pattern_free(given.two_line_pattern);
    pc_saves_free(given.saves);
    return status;
}

pc_status askers_build_tables(const char *folder, pc_error *error)
{
    rule_set rules;
    pc_board root;
    TRY(rules_load(RULES, &rules, error));
    TRY(pc_parse_board(FIVE_TO_GO, 4, &root, error));
    const table_spec specs[] = {{"five", table_kind_named("chance"), board_cells(root), .lines = 4},
                                {"five", table_kind_named("values"), board_cells(root), .lines = 4},
                                {"two", table_kind_named("chance"), .lines = 2}};
    build_options options = {&rules, folder, .limits = {.threads = THREADS_OF_A_JOB}};
    for (size_t i = 0; i < COUNT_OF(specs); i++)
        TRY(build_table(&specs[i], &options, error));
    return PC_OK;
}
