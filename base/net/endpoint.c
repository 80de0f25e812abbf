#include "base/net/endpoint.h"

#include <fnmatch.h>
#include <sys/file.h>
#include <sys/un.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/mix.h"
#include "base/net/keys.h"
#include "base/net/pump_parts.h"
#include "base/text.h"

enum {
    RECEIVE_MARK = 256, // messages
    LISTEN_BACKLOG = 1024,
    NEVER_MS = 3600 * 1000,
    CONNECT_TIMEOUT_MS = 3000,
    DEAD_PEER_SECONDS = 30,
};

// A socket's path holds 107 bytes, so it goes by way of the open data folder.
#define BY_DESCRIPTOR "/proc/self/fd/%d"

static pump_parts_t new_parts(int type, size_t backlog)
{
    pump_parts_t parts = {.socket = actor_socket(type), .folder = -1, .lock = -1};
    parts.backlog = backlog;
    zsock_set_sndhwm(parts.socket, 0);
    zsock_set_rcvhwm(parts.socket, RECEIVE_MARK);
    if (type == ZMQ_ROUTER) {
        zsock_set_router_mandatory(parts.socket, 1);
        zsock_set_backlog(parts.socket, LISTEN_BACKLOG);
    }
    return parts;
}

static pump_t *finish(pump_parts_t *parts, bool ready)
{
    if (ready)
        return pump_start(*parts);
    pump_parts_free(parts);
    return NULL;
}

static void add_monitor(pump_parts_t *parts, int more_events)
{
    zuuid_t *unique = zuuid_new();
    char *events = text_format("inproc://%s", zuuid_str(unique));
    zuuid_destroy(&unique);
    zmq_socket_monitor(zsock_resolve(parts->socket), events,
                       ZMQ_EVENT_HANDSHAKE_SUCCEEDED | ZMQ_EVENT_HANDSHAKE_FAILED_AUTH |
                           ZMQ_EVENT_DISCONNECTED | more_events);
    parts->monitor = actor_socket(ZMQ_PAIR);
    zsock_connect(parts->monitor, "%s", events);
    free(events);
}

static struct sockaddr_un short_path(int folder, const char *name, const char *suffix)
{
    struct sockaddr_un place = {.sun_family = AF_UNIX};
    snprintf(place.sun_path, sizeof place.sun_path, BY_DESCRIPTOR "/run/%s%s", folder, name,
             suffix);
    return place;
}

static bool open_folder(const char *data, int *folder, problem_t *problem)
{
    *folder = open(data, O_PATH | O_DIRECTORY | O_CLOEXEC);
    return *folder >= 0 || problem_set(problem, "%s: %s", data, strerror(errno));
}

static bool make_run_folder(const char *data, problem_t *problem)
{
    char *run = text_format("%s/run", data);
    bool done = file_make_folders(data, 0777, problem) && file_make_folders(run, 0700, problem) &&
                (chmod(run, 0700) == 0 || problem_set(problem, "%s: %s", run, strerror(errno)));
    free(run);
    return done;
}

// A second bind would silently steal the path, hence the lock.
static bool bind_local(pump_parts_t *parts, const char *name, problem_t *problem)
{
    struct sockaddr_un place = short_path(parts->folder, name, ".lock");
    parts->lock = open(place.sun_path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (parts->lock < 0 || flock(parts->lock, LOCK_EX | LOCK_NB) != 0)
        return problem_set(problem, "%s",
                           errno == EWOULDBLOCK ? "in use by another process" : strerror(errno));
    place = short_path(parts->folder, name, "");
    if (zsock_bind(parts->socket, "ipc://%s", place.sun_path) != 0)
        return problem_set(problem, "%s", strerror(errno));
    parts->path = text_copy(place.sun_path);
    return true;
}

pump_t *endpoint_listen(const char *data, const char *name, size_t backlog, problem_t *problem)
{
    pump_parts_t parts = new_parts(ZMQ_ROUTER, backlog);
    return finish(&parts, make_run_folder(data, problem) &&
                              open_folder(data, &parts.folder, problem) &&
                              (bind_local(&parts, name, problem) ||
                               problem_at(problem, "%s/run/%s", data, name)));
}

pump_t *endpoint_call_below(const char *data, const char *folder, const char *name, size_t backlog,
                            problem_t *problem)
{
    pump_parts_t parts = new_parts(ZMQ_DEALER, backlog);
    if (!open_folder(data, &parts.folder, problem))
        return finish(&parts, false);
    add_monitor(&parts, 0);
    zsock_set_reconnect_ivl(parts.socket, RECONNECT_MS);
    zsock_set_reconnect_ivl_max(parts.socket, RECONNECT_MOST_MS);
    char *place = text_format(BY_DESCRIPTOR "/%s/run/%s", parts.folder, folder, name);
    bool called = zsock_connect(parts.socket, "ipc://%s", place) == 0 ||
                  problem_set(problem, "cannot connect to %s: %s", place, strerror(errno));
    free(place);
    return finish(&parts, called);
}

pump_t *endpoint_call(const char *data, const char *name, size_t backlog, problem_t *problem)
{
    return endpoint_call_below(data, ".", name, backlog, problem);
}

bool endpoint_is_live(const char *data, const char *name)
{
    int folder;
    if (!open_folder(data, &folder, &(problem_t){0}))
        return false;
    struct sockaddr_un place = short_path(folder, name, "");
    int probe = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    bool live = false;
    if (probe >= 0) {
        live = connect(probe, (struct sockaddr *)&place, sizeof place) == 0 || errno == EAGAIN;
        close(probe);
    }
    close(folder);
    return live;
}

char *endpoint_find_live(const char *data, const char *pattern)
{
    char *run = text_format("%s/run", data), *chosen = NULL;
    DIR *listing = opendir(run);
    free(run);
    if (!listing)
        return NULL;
    uint64_t live = 0;
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (fnmatch(pattern, entry->d_name, 0) == 0 && endpoint_is_live(data, entry->d_name) &&
            mix((uint64_t)clock_now()) % ++live == 0) {
            free(chosen);
            chosen = text_copy(entry->d_name);
        }
    closedir(listing);
    return chosen;
}

static bool bind_remote(pump_parts_t *parts, address_t *address, problem_t *problem)
{
    struct sockaddr_storage found;
    if (!address_resolve(address, &found, problem))
        return false;
    address_t numeric = address_of_socket(&found);
    zsock_set_ipv6(parts->socket, found.ss_family == AF_INET6);
    // A gateway beyond a cut network never says goodbye.
    zsock_set_tcp_keepalive(parts->socket, 1);
    zsock_set_tcp_keepalive_idle(parts->socket, DEAD_PEER_SECONDS);
    zsock_set_tcp_maxrt(parts->socket, DEAD_PEER_SECONDS * 1000);
    if (zsock_bind(parts->socket, "tcp://%s", address_format(&numeric).text) < 0)
        return problem_set(problem, "cannot listen on %s: %s", address_format(address).text,
                           errno == EADDRINUSE ? "the port is in use" : strerror(errno));
    char *bound = zsock_last_endpoint(parts->socket);
    address->port = (uint16_t)strtoul(strrchr(bound, ':') + 1, NULL, 10);
    free(bound);
    return true;
}

pump_t *endpoint_listen_remote(address_t *address, const char *keys, size_t backlog,
                               problem_t *problem)
{
    curve_key_t secret;
    if (!keys_read(keys, "model.key", &secret, problem))
        return NULL;
    pump_parts_t parts = new_parts(ZMQ_ROUTER, backlog);
    parts.keys = text_copy(keys);
    parts.authenticator = actor_socket(ZMQ_REP);
    zsock_set_zap_domain(parts.socket, "tickfield");
    zsock_set_zap_enforce_domain(parts.socket, 1);
    zsock_set_curve_server(parts.socket, 1);
    zsock_set_curve_secretkey(parts.socket, secret.text);
    bool guarded = zsock_bind(parts.authenticator, "inproc://zeromq.zap.01") == 0 ||
                   problem_set(problem, "this process already has a CURVE listener");
    return finish(&parts, guarded && bind_remote(&parts, address, problem));
}

pump_t *endpoint_call_remote(const address_t *address, const char *keys, size_t backlog,
                             problem_t *problem)
{
    curve_key_t secret, model;
    if (!keys_read(keys, "gateway.key", &secret, problem) ||
        !keys_read(keys, "model.pub", &model, problem))
        return NULL;
    pump_parts_t parts = new_parts(ZMQ_DEALER, backlog);
    zsock_set_curve_secretkey(parts.socket, secret.text);
    zsock_set_curve_publickey(parts.socket, keys_public(&secret).text);
    zsock_set_curve_serverkey(parts.socket, model.text);
    zsock_set_connect_timeout(parts.socket, CONNECT_TIMEOUT_MS);
    // ZeroMQ only tells when it would try again: by then the address may be another region's.
    add_monitor(&parts, ZMQ_EVENT_CONNECT_RETRIED);
    zsock_set_reconnect_ivl(parts.socket, NEVER_MS);
    parts.remote = *address;
    return pump_start(parts);
}
