#include "tools/cli/solve/pattern_option.h"

#include <unistd.h>

#include "game/support/bytes.h"

pc_status cli_pattern(const cli_request *request, pc_pattern **pattern, pc_error *error)
{
    *pattern = NULL;
    const char *text = cli_value(request, "pattern");
    if (!text)
        return FAIL(error, PC_ERR_INPUT, "--pattern is needed, such as --pattern 'T,*p4'");
    /* A valid pattern means the same in every folder, whatever files lie there. */
    pc_status status = pc_pattern_parse(text, ".", pattern, error);
    bool like_path = strpbrk(text, "./") && !strpbrk(text, "{<*[#");
    if (status == PC_ERR_INPUT && (like_path || access(text, F_OK) == 0))
        return pc_pattern_read(text, pattern, error);
    return status;
}

pc_status cli_saves(const cli_request *request, pc_saves **saves, pc_error *error)
{
    *saves = NULL;
    byte_buffer joined = {0};
    size_t count = 0;
    for (const char *text; (text = cli_nth_value(request, "save", count)); count++)
        buffer_printf(&joined, "%s%s", count ? "," : "", text);
    pc_status status = count ? pc_saves_parse(buffer_text(&joined), saves, error) : PC_OK;
    buffer_free(&joined);
    return status;
}
