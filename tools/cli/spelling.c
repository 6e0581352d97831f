#include "tools/cli/spelling.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

static bool same_letter(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

bool spelling_is_near(const char *word, const char *name)
{
    if (strlen(word) < 2)
        return false;
    while (*word && same_letter(*word, *name)) {
        word++;
        name++;
    }
    if (!*word || !*name)
        return strlen(word) + strlen(name) <= 1;
    bool swapped = same_letter(word[0], name[1]) && same_letter(word[1], name[0]);
    return strcasecmp(word + 1, name) == 0 || strcasecmp(word, name + 1) == 0 ||
           strcasecmp(word + 1, name + 1) == 0 || (swapped && strcasecmp(word + 2, name + 2) == 0);
}
