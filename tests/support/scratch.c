#include "tests/support/scratch.h"

#include <criterion/criterion.h>
#include <ftw.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "game/support/bytes.h"

static char folder[] = "/tmp/pcbase-test-XXXXXX";
static bool folder_made;
static byte_buffer kept; /* of void * */

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type, (void)place;
    return remove(path);
}

__attribute__((destructor)) static void clean_up(void)
{
    if (folder_made)
        nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    for (size_t i = 0; i < kept.size / sizeof(void *); i++)
        free(((void **)kept.data)[i]);
    buffer_free(&kept);
}

void *scratch_keep(void *block)
{
    if (!block)
        abort();
    buffer_append(&kept, &block, sizeof block);
    return block;
}

char *scratch_printf(const char *format, ...)
{
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return scratch_keep(length < 0 ? NULL : text);
}

const char *scratch_folder(void)
{
    if (!folder_made)
        cr_assert_not_null(mkdtemp(folder));
    folder_made = true;
    return folder;
}

const char *scratch_path(const char *name)
{
    return scratch_printf("%s/%s", scratch_folder(), name);
}

const char *scratch_bytes(const char *name, const void *bytes, size_t size)
{
    const char *path = scratch_path(name);
    FILE *file = fopen(path, "wb");
    cr_assert_not_null(file, "cannot write %s", path);
    cr_assert(size == 0 || fwrite(bytes, 1, size, file) == size);
    cr_assert_eq(fclose(file), 0);
    return path;
}

const char *scratch_text(const char *name, const char *text)
{
    return scratch_bytes(name, text, strlen(text));
}

char *scratch_read(const char *path, size_t *size)
{
    FILE *file = fopen(path, "rb");
    cr_assert_not_null(file, "cannot read %s", path);
    byte_buffer contents = {0};
    char block[1 << 14];
    for (size_t got; (got = fread(block, 1, sizeof block, file)) > 0;)
        buffer_append(&contents, block, got);
    fclose(file);
    if (size)
        *size = contents.size;
    buffer_append(&contents, "", 1);
    return scratch_keep(contents.data);
}

const char *source_path(const char *name)
{
    return scratch_printf("%s/%s", SOURCE_ROOT, name);
}
