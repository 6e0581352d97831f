/* The HTTP side of `pcbase serve`. */
#include <arpa/inet.h>
#include <errno.h>
#include <microhttpd.h>
#include <netdb.h>
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

#include "game/shipped.h"
#include "game/support/job.h"
#include "tools/cli/request.h"
#include "tools/cli/serve_verb.h"
#include "tools/render/output.h"
#include "tools/serve/api.h"

enum { MAX_CONNECTIONS = 256, MAX_REQUEST_BYTES = 32 << 10, IDLE_SECONDS = 30 };
enum { DEFAULT_PORT = 8430, DEFAULT_SEARCH_SECONDS = 30, WATCH_MICROSECONDS = 50000 };

extern const shipped_file page_files[];
const cli_verb *const cli_verbs[] = {&serve_verb, NULL};

typedef struct {
    desk *office;
    const cli_request *command_line;
} server;

/* Takes `response`. */
static enum MHD_Result reply(struct MHD_Connection *client, unsigned code, const char *type,
                             struct MHD_Response *response)
{
    if (!response)
        return MHD_NO;
    MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE, type);
    MHD_add_response_header(response, "X-Content-Type-Options", "nosniff");
    MHD_add_response_header(response, "Content-Security-Policy",
                            "default-src 'self'; img-src data:; frame-ancestors 'none'");
    if (code == MHD_HTTP_METHOD_NOT_ALLOWED)
        MHD_add_response_header(response, MHD_HTTP_HEADER_ALLOW, "GET, HEAD");
    enum MHD_Result queued = MHD_queue_response(client, code, response);
    MHD_destroy_response(response);
    return queued;
}

/* Takes `body`. */
static enum MHD_Result reply_json(struct MHD_Connection *client, unsigned code, json_t *body)
{
    char *text = json_dumps(body, JSON_STYLE);
    json_decref(body);
    if (!text)
        return MHD_NO;
    struct MHD_Response *response =
        MHD_create_response_from_buffer(strlen(text), text, MHD_RESPMEM_MUST_FREE);
    if (!response)
        free(text);
    return reply(client, code, "application/json", response);
}

static enum MHD_Result refuse(struct MHD_Connection *client, unsigned code, const char *message)
{
    return reply_json(client, code, json_pack("{so}", "error", json_text(message)));
}

static enum MHD_Result reply_page(struct MHD_Connection *client, const char *path)
{
    const char *name = strcmp(path, "/") == 0 ? "index.html" : path + (*path == '/');
    const shipped_file *file = page_files;
    while (file->path && strcmp(file->path, name) != 0)
        file++;
    if (!file->path)
        return refuse(client, MHD_HTTP_NOT_FOUND, "there is no such page");
    const char *type = path_ends_with(name, ".js")    ? "text/javascript; charset=utf-8"
                       : path_ends_with(name, ".css") ? "text/css; charset=utf-8"
                                                      : "text/html; charset=utf-8";
    return reply(client, MHD_HTTP_OK, type,
                 MHD_create_response_from_buffer(strlen(file->text), (void *)file->text,
                                                 MHD_RESPMEM_PERSISTENT));
}

typedef struct {
    api_parameters parameters;
    pc_error error;
} parameter_reader;

static enum MHD_Result read_parameter(void *context, enum MHD_ValueKind kind, const char *name,
                                      const char *value)
{
    (void)kind;
    parameter_reader *reader = context;
    bool read = api_parameter(&reader->parameters, name, value, &reader->error) == PC_OK;
    return read ? MHD_YES : MHD_NO;
}

static enum MHD_Result reply_api(const server *self, struct MHD_Connection *client,
                                 const api_route *route)
{
    const char *site = MHD_lookup_connection_value(client, MHD_HEADER_KIND, "Sec-Fetch-Site");
    if (site && strcmp(site, "same-origin") != 0 && strcmp(site, "none") != 0)
        return refuse(client, MHD_HTTP_FORBIDDEN, "pages of other sites may not ask");
    parameter_reader reader = {0};
    MHD_get_connection_values(client, MHD_GET_ARGUMENT_KIND, read_parameter, &reader);
    int socket = MHD_get_connection_info(client, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    json_t *answer = json_object();
    pc_status status = reader.error.status;
    if (status == PC_OK)
        status = api_answer(route, self->office, socket, &reader.parameters, answer, &reader.error);
    if (status == PC_OK)
        return reply_json(client, MHD_HTTP_OK, answer);
    json_decref(answer);
    bool broken = status == PC_ERR_CORRUPT || status == PC_ERR_SYSTEM;
    return refuse(client,
                  exit_status(status) == EXIT_BAD_INPUT ? MHD_HTTP_BAD_REQUEST
                  : broken                              ? MHD_HTTP_INTERNAL_SERVER_ERROR
                                                        : MHD_HTTP_SERVICE_UNAVAILABLE,
                  reader.error.message);
}

/* Another site's page can point a name of its own at this server, but not a number. */
static bool host_is_ours(const server *self, const char *host)
{
    char name[256];
    struct in6_addr address;
    bool bracketed = *host == '[';
    host += bracketed;
    snprintf(name, sizeof name, "%.*s", (int)strcspn(host, bracketed ? "]" : ":"), host);
    const char *allowed = "localhost";
    for (size_t i = 0; allowed; allowed = cli_nth_value(self->command_line, "host", i++))
        if (strcasecmp(name, allowed) == 0)
            return true;
    return inet_pton(bracketed ? AF_INET6 : AF_INET, name, &address) == 1;
}

/* NOLINTBEGIN(readability-non-const-parameter): libmicrohttpd sets the signature. */
static enum MHD_Result handle(void *context, struct MHD_Connection *client, const char *path,
                              const char *method, const char *version, const char *body,
                              size_t *body_size, void **request_state)
/* NOLINTEND(readability-non-const-parameter) */
{
    (void)version, (void)body;
    const char *host = MHD_lookup_connection_value(client, MHD_HEADER_KIND, MHD_HTTP_HEADER_HOST);
    if (!host || !host_is_ours(context, host))
        return refuse(client, MHD_HTTP_FORBIDDEN, "unknown host name; allow it with --host");
    if (strcmp(method, MHD_HTTP_METHOD_GET) != 0 && strcmp(method, MHD_HTTP_METHOD_HEAD) != 0)
        return refuse(client, MHD_HTTP_METHOD_NOT_ALLOWED, "the server is read-only: use GET");
    if (*body_size)
        return MHD_NO;
    /* An answer at the first call, before the request is known to be whole, ends the connection. */
    if (!*request_state) {
        *request_state = context;
        return MHD_YES;
    }
    const api_route *route = api_find(path);
    return route ? reply_api(context, client, route) : reply_page(client, path);
}

static pc_status listen_on(const char *address, int port, int *listener, pc_error *error)
{
    char service[8];
    snprintf(service, sizeof service, "%d", port);
    struct addrinfo wanted = {.ai_flags = AI_NUMERICHOST, .ai_socktype = SOCK_STREAM}, *found;
    if (getaddrinfo(address, service, &wanted, &found) != 0)
        return FAIL(error, PC_ERR_INPUT, "--address takes numbers, such as 127.0.0.1, not '%s'",
                    address);
    *listener = socket(found->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
    bool listening = *listener >= 0 &&
                     setsockopt(*listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) == 0 &&
                     bind(*listener, found->ai_addr, found->ai_addrlen) == 0 &&
                     listen(*listener, SOMAXCONN) == 0;
    int cause = errno;
    freeaddrinfo(found);
    if (listening)
        return PC_OK;
    if (*listener >= 0)
        close(*listener);
    return FAIL(error, PC_ERR_SYSTEM, "cannot listen on %s port %d: %s; try another --port",
                address, port, strerror(cause));
}

static void announce(cli_request *request, const char *address, struct MHD_Daemon *daemon)
{
    json_t *url = json_sprintf(strchr(address, ':') ? "http://[%s]:%d/" : "http://%s:%d/", address,
                               MHD_get_daemon_info(daemon, MHD_DAEMON_INFO_BIND_PORT)->port);
    json_t *line = json_pack("{so}", "url", url);
    if (cli_text(request))
        fprintf(cli_text(request), "The explorer is at %s (Ctrl-C stops it)\n",
                json_string_value(url));
    else
        json_print(line);
    json_decref(line);
    fflush(stdout);
}

static pc_status serve_until_interrupted(cli_request *request, desk *office, pc_error *error)
{
    const char *address =
        cli_value(request, "address") ? cli_value(request, "address") : "127.0.0.1";
    int64_t port = DEFAULT_PORT;
    int listener;
    TRY(cli_integer(request, "port", 0, UINT16_MAX, &port, error));
    TRY(listen_on(address, (int)port, &listener, error));
    server self = {office, request};
    struct MHD_Daemon *daemon = MHD_start_daemon(
        MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC, 0, NULL, NULL,
        handle, &self, MHD_OPTION_LISTEN_SOCKET, listener, MHD_OPTION_CONNECTION_LIMIT,
        (unsigned)MAX_CONNECTIONS, MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)MAX_REQUEST_BYTES,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS, MHD_OPTION_END);
    if (!daemon)
        return FAIL(error, PC_ERR_SYSTEM, "cannot start the HTTP server");
    announce(request, address, daemon);
    for (bool closing = false; !closing; usleep(WATCH_MICROSECONDS)) {
        closing = cli_interrupted();
        desk_watch(office, closing);
    }
    MHD_stop_daemon(daemon);
    return PC_OK;
}

pc_status serve_run(cli_request *request, pc_error *error)
{
    pc_limits limits;
    desk *office;
    TRY(cli_limits(request, &limits, error));
    if (limits.seconds == 0)
        limits.seconds = DEFAULT_SEARCH_SECONDS;
    limits.memory_bytes =
        (limits.memory_bytes ? limits.memory_bytes : JOB_DEFAULT_MEMORY) / DESK_SEARCHES + 1;
    TRY(desk_open(cli_value(request, "rules"), cli_value(request, "tables"), &limits, &office,
                  error));
    pc_status status = serve_until_interrupted(request, office, error);
    desk_close(office);
    return status;
}
