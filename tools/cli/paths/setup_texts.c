#include "tools/cli/paths/setup_texts.h"

#include <ctype.h>
#include <stdlib.h>

#include "game/notation/field/field_text.h"
#include "game/notation/field/fumen.h"
#include "game/support/text.h"
#include "game/support/text_file.h"
#include "pcbase/cover.h"

static pc_status add_text(setup_texts *setups, const char *text, size_t length, pc_error *error)
{
    if (!setups->texts)
        setups->texts = (char **)calloc(PC_MAX_SETUPS, sizeof *setups->texts);
    if (setups->count == PC_MAX_SETUPS)
        return FAIL(error, PC_ERR_LIMIT, "cover takes at most %d setups", PC_MAX_SETUPS);
    char *copy = setups->texts ? strndup(text, length) : NULL;
    if (!copy)
        return FAIL_MEMORY(error);
    setups->texts[setups->count++] = copy;
    return PC_OK;
}

static const char between[] = " \t\r\n,;\"";

/* What follows a '?' and a break is the rest of a wrapped fumen. */
static const char *fumen_end(const char *word)
{
    const char *end = word + strcspn(word, between);
    while (end[-1] == '?' && isspace((unsigned char)*end)) {
        const char *next = end + strspn(end, between);
        size_t length = strcspn(next, between);
        if (length == 0 || *next == '#' || fumen_is_in_span((text_span){next, length}))
            break;
        end = next + length;
    }
    return end;
}

/* Whether `word` lies in a later cell of the spreadsheet row in which a fumen ends at `end`. */
static bool is_later_cell(const char *end, const char *word, size_t length)
{
    size_t gap = (size_t)(word - end);
    return strcspn(end, ",;\t") < gap && !memchr(end, '\n', gap) && !memchr(word, '@', length);
}

/* Passes over comments, a title, a name before a fumen on its line, and the cells after it. Any
 * other word may be part of a broken fumen, so it is refused. */
static pc_status add_fumens(setup_texts *setups, const char *text, pc_error *error)
{
    const char *last_end = NULL;
    for (const char *word = text + strspn(text, between); *word; word += strspn(word, between)) {
        size_t length = strcspn(word, *word == '#' ? "\n" : between);
        if (*word != '#' && fumen_is_in_span((text_span){word, length})) {
            length = (size_t)(fumen_end(word) - word);
            TRY(add_text(setups, word, length, error));
            last_end = word + length;
        } else if (*word != '#' && last_end && !is_later_cell(last_end, word, length) &&
                   !fumen_is_in_span((text_span){word, strcspn(word, "\n")})) {
            return FAIL(error, PC_ERR_INPUT,
                        "'%.*s' follows a fumen and is not one: join it to the fumen, or put '#' "
                        "and a space before it",
                        (int)min_size(length, 40), word);
        }
        word += length;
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
    if (status == PC_OK && field_is_path(argument) && text_is_blank((char *)text.data))
        status = FAIL(error, PC_ERR_INPUT, "%s: the file is empty", argument);
    size_t before = setups->count;
    if (status == PC_OK)
        status = add_fumens(setups, (char *)text.data, error);
    if (status == PC_OK && setups->count == before)
        status = add_text(setups, (char *)text.data, text.size, error);
    buffer_free(&text);
    return status;
}

void setup_texts_free(setup_texts *setups)
{
    for (size_t i = 0; i < setups->count; i++)
        free(setups->texts[i]);
    free((void *)setups->texts);
}

/* The first mark, or the end of the text. */
static const char *fumen_start(const char *text)
{
    enum { LONGEST_MARK = sizeof "v115%40" - 1 };
    for (; *text; text++) {
        size_t length = strnlen(text, LONGEST_MARK);
        if (fumen_is_in_span((text_span){text, length}) &&
            !fumen_is_in_span((text_span){text + 1, length - 1}))
            break;
    }
    return text;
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
    for (const char *at = fumen_start(text); *at && *at != '&'; at++)
        if (isalnum((unsigned char)*at) || strchr("+/@?#:%", *at))
            buffer_append(label, at, 1);
}
