/* Running the built command, with the test's scratch folder as its tables folder. */
#ifndef TESTS_SUPPORT_COMMAND_H
#define TESTS_SUPPORT_COMMAND_H

#include <jansson.h>
#include <sys/types.h>

/* The texts live until the test ends. */
typedef struct {
    int status; /* the exit status, or 128 plus the signal */
    const char *out, *err;
} command_result;

/* PCBASE("show", "--field", "XXXX______") */
#define PCBASE(...) PCBASE_WITH_INPUT("", __VA_ARGS__)
#define PCBASE_WITH_INPUT(input, ...) command_run((input), (const char *const[]){__VA_ARGS__, NULL})

/* Adds --json, expects success, and parses the first line. Release it with json_decref. */
#define PCBASE_JSON(...) command_json(PCBASE(__VA_ARGS__, "--json"))

command_result command_run(const char *input, const char *const *arguments);
json_t *command_json(command_result result);

/* The two halves of command_run, for a test that signals the command. One at a time. */
pid_t command_start(const char *input, const char *const *arguments);
command_result command_wait(pid_t child);

/* Expects exit status 2, with `words` in the message. */
void expect_bad_input(command_result result, const char *words);

const char *command_path(void);

/* For the rest of the test, runs another program of the build folder instead. */
void command_use(const char *name);

#endif
