#include "tests/tools/move/fixture.h"

#include <dirent.h>

static const char *text_of(const json_t *object, const char *key)
{
    cr_assert(json_is_string(json_object_get(object, key)), "no %s", key);
    return scratch_printf("%s", json_string_value(json_object_get(object, key)));
}

table_pair tables_in_answer(json_t *answer)
{
    const json_t *parent = json_array_get(json_object_get(answer, "parents"), 0);
    table_pair pair = {text_of(parent, "path"), text_of(answer, "path"),
                       text_of(parent, "content_hash"), text_of(answer, "content_hash")};
    json_decref(answer);
    return pair;
}

table_pair build_tables(const char *root, const char *folder)
{
    const char *spec =
        scratch_text("small.spec", scratch_printf("kind = chance\nroot = %s\n", root));
    return tables_in_answer(PCBASE_JSON("build", spec, "--tables", scratch_path(folder)));
}

int names_in(const char *folder)
{
    DIR *listing = opendir(folder);
    if (!listing)
        return 0;
    int count = -2;
    while (readdir(listing))
        count++;
    closedir(listing);
    return count;
}
