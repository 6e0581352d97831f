#include "tools/cli/paths/setup_texts.h"

#include <ctype.h>
#include <stdlib.h>

#include "game/notation/field/field_text.h"
#include "game/notation/field/fumen.h"
#include "game/support/text_file.h"
#include "pcbase/cover.h"

static pc_status add_text(setup_texts *setups, const char *text, pc_error *error)
{
    if (!setups->texts)
        setups->texts = (char **)calloc(PC_MAX_SETUPS, sizeof *setups->texts);
    if (setups->count == PC_MAX_SETUPS)
        return FAIL(error, PC_ERR_LIMIT, "cover takes at most %d setups", PC_MAX_SETUPS);
    char *copy = setups->texts ? strdup(text) : NULL;
    if (!copy)
        return FAIL_MEMORY(error);
    setups->texts[setups->count++] = copy;
    return PC_OK;
}

/* Other words, such as titles and comments, are passed over; but a line that follows a '?' is the
 * rest of a wrapped fumen. */
static pc_status add_fumens(setup_texts *setups, char *text, pc_error *error)
{
    static const char between[] = " \t\r\n,;\"";
    for (char *word = text + strspn(text, between); *word; word += strspn(word, between)) {
        if (*word == '#') {
            word += strcspn(word, "\n");
            continue;
        }
        char *end = word + strcspn(word, between);
        while (*end && isspace((unsigned char)*end) && end[-1] == '?') {
            char *next = end + strspn(end, between), *after = next + strcspn(next, between);
            if (*next == '#' || memchr(next, '@', (size_t)(after - next)) ||
                memchr(next, '%', (size_t)(after - next)) || after == next)
                break;
            end = after;
        }
        char kept = *end;
        *end = '\0';
        if (fumen_is_in(word))
            TRY(add_text(setups, word, error));
        *end = kept;
        word = end;
    }
    return PC_OK;
}

pc_status setup_texts_add(setup_texts *setups, const char *argument, pc_error *error)
{
    byte_buffer text = {0};
    pc_status status = PC_OK;
    if (field_is_path(argument))
        status = text_file_read(argument, MAX_SETUP_FILE_BYTES, &text, error);
    else
        buffer_append(&text, argument, strlen(argument));
    buffer_append(&text, "", 1);
    if (status == PC_OK && text.failed)
        status = FAIL_MEMORY(error);
    size_t before = setups->count;
    if (status == PC_OK)
        status = add_fumens(setups, (char *)text.data, error);
    if (status == PC_OK && setups->count == before)
        status = add_text(setups, (char *)text.data, error);
    buffer_free(&text);
    return status;
}

void setup_texts_free(setup_texts *setups)
{
    for (size_t i = 0; i < setups->count; i++)
        free(setups->texts[i]);
    free((void *)setups->texts);
}

void setup_label(const char *text, byte_buffer *label)
{
    parsed_field field;
    if (!fumen_is_in(text) && field_parse(text, 0, &field, NULL) == PC_OK) {
        char rows[PICTURE_TEXT_BYTES];
        picture_text(&field.image, rows);
        buffer_append(label, rows, strlen(rows));
        return;
    }
    const char *mark = text;
    while (*mark && fumen_is_in(mark + 1))
        mark++;
    for (const char *at = mark; *at && *at != '&'; at++)
        if (isalnum((unsigned char)*at) || strchr("+/@?#:%", *at))
            buffer_append(label, at, 1);
}
