#include "tests/support/command.h"

#include <criterion/criterion.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/support/scratch.h"

enum { MAX_ARGUMENTS = 64 };

static const char *program = BUILD_ROOT "/pcbase";

const char *command_path(void)
{
    return program;
}

void command_use(const char *name)
{
    program = scratch_printf("%s/%s", BUILD_ROOT, name);
}

pid_t command_start(const char *input, const char *const *arguments)
{
    const char *words[MAX_ARGUMENTS + 2] = {command_path()};
    for (size_t i = 0; arguments[i] && i < MAX_ARGUMENTS; i++)
        words[i + 1] = arguments[i];
    setenv("PCBASE_TABLES", scratch_folder(), 1);

    const int writing = O_WRONLY | O_CREAT | O_TRUNC;
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, 0, scratch_text(".stdin", input), O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&files, 1, scratch_path(".stdout"), writing, 0600);
    posix_spawn_file_actions_addopen(&files, 2, scratch_path(".stderr"), writing, 0600);
    pid_t child = 0;
    int failure = posix_spawn(&child, words[0], &files, NULL, (char *const *)words, environ);
    posix_spawn_file_actions_destroy(&files);
    cr_assert_eq(failure, 0, "cannot run %s: %s", words[0], strerror(failure));
    return child;
}

command_result command_wait(pid_t child)
{
    int status = 0;
    cr_assert_eq(waitpid(child, &status, 0), child);
    return (command_result){WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                            scratch_read(scratch_path(".stdout"), NULL),
                            scratch_read(scratch_path(".stderr"), NULL)};
}

command_result command_run(const char *input, const char *const *arguments)
{
    return command_wait(command_start(input, arguments));
}

json_t *command_json(command_result result)
{
    cr_assert_eq(result.status, 0, "exit status %d: %s", result.status, result.err);
    json_t *answer = json_loadb(result.out, strcspn(result.out, "\n"), 0, NULL);
    cr_assert_not_null(answer, "not JSON: %s", result.out);
    return answer;
}

void expect_bad_input(command_result result, const char *words)
{
    cr_expect_eq(result.status, 2, "exit status %d, not 2 for \"%s\": %s", result.status, words,
                 result.err);
    cr_expect_not_null(strstr(result.err, words), "\"%s\" is not in: %s", words, result.err);
}
