/* races FOLDER: threads_test.c as a plain program, for ThreadSanitizer. */
#include <stdio.h>

#include "builder/folders.h"
#include "tests/query/threads/askers.h"

int main(int count, char **words)
{
    if (count != 2)
        return 2;
    pc_error error;
    folder_remove_matching(words[1], "*.pcdb");
    if (askers_agree("", &error) == PC_OK && askers_build_tables(words[1], &error) == PC_OK &&
        askers_agree(words[1], &error) == PC_OK)
        return 0;
    fprintf(stderr, "%s\n", error.message);
    return 1;
}
