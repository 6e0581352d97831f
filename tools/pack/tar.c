#include "tools/pack/tar.h"

#include <dlfcn.h>

pc_status tar_load(tar_stream *tar, pc_error *error)
{
    void *library = dlopen("libarchive.so.13", RTLD_LAZY);
    bool found = library != NULL;
#define FIND_CALL(name) found = found && (tar->name = dlsym(library, "archive_" #name)) != NULL;
    LIBARCHIVE_CALLS(FIND_CALL)
#undef FIND_CALL
    return found ? PC_OK : FAIL(error, PC_ERR_SYSTEM, "packs need libarchive: %s", dlerror());
}
