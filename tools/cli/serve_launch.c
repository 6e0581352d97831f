#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <unistd.h>

#include "tools/cli/request.h"
#include "tools/cli/serve_verb.h"

pc_status serve_run(cli_request *request, pc_error *error)
{
    char self[PATH_MAX] = "", server[PATH_MAX + 16];
    if (readlink("/proc/self/exe", self, sizeof self - 1) < 0)
        return FAIL(error, PC_ERR_SYSTEM, "cannot find this program's folder: %s", strerror(errno));
    snprintf(server, sizeof server, "%s/pcbase-serve", dirname(self));
    execv(server, request->run->arguments);
    return FAIL(error, PC_ERR_SYSTEM, "cannot run %s: %s; it is built when libmicrohttpd is there",
                server, strerror(errno));
}
