#include "netgw/gateway.h"

#include <inttypes.h>
#include <poll.h>
#include <stdio.h>
#include <unistd.h>

#include "base/log.h"
#include "base/net/descriptor.h"
#include "base/net/endpoint.h"
#include "facade/identity.h"
#include "netgw/config/limits.h"
#include "netgw/connections/assets.h"
#include "netgw/connections/connection.h"
#include "netgw/connections/rates.h"
#include "netgw/connections/regions.h"
#include "netgw/connections/relay.h"
#include "netgw/connections/request.h"
#include "netgw/connections/spectators.h"
#include "netgw/connections/trouble.h"
#include "netgw/doors/invitation.h"
#include "netgw/monitor/monitor.h"

enum {
    OTHER_DESCRIPTORS = LIMIT_SPARE_CONNECTIONS + LIMIT_MONITOR_CONNECTIONS + 256,
    LINK_DESCRIPTORS = 12 * LIMIT_REGIONS, // asked for, but no reason to take fewer clients
    REVIEW_MS = 100,
    DOWNLOAD_MS = 10,
};

static bool allow_clients(gateway_settings_t *settings, problem_t *problem)
{
    int64_t wanted = settings->clients + OTHER_DESCRIPTORS;
    int64_t allowed = (int64_t)descriptor_allow((size_t)wanted + LINK_DESCRIPTORS);
    if (allowed <= OTHER_DESCRIPTORS)
        return problem_set(problem, "only %" PRId64 " files may be open; raise 'ulimit -n'",
                           allowed);
    if (allowed < wanted) {
        settings->clients = allowed - OTHER_DESCRIPTORS;
        log_line("'ulimit -n' leaves room for only %" PRId64 " clients", settings->clients);
    }
    return true;
}

static bool open_doors(gateway_t *gateway, gateway_settings_t *settings, invitation_t *invitation,
                       problem_t *problem)
{
    char name[32];
    snprintf(name, sizeof name, ENDPOINT_GATEWAY, (int)settings->index);
    certificate_t certificate = {0};
    // The certificate comes first, since a local client reads it as soon as it finds the door.
    bool done = certificate_load(&certificate, settings, problem) &&
                (gateway->local_door.pump =
                     endpoint_listen(settings->data, name, 4 * LIMIT_LOCAL_BACKLOG, problem)) &&
                (!settings->listens || (gateway->web = web_new(settings, &certificate, problem))) &&
                invitation_make(invitation, settings, &certificate, problem);
    if (gateway->web)
        gateway->web_door.pool = web_pool(gateway->web);
    certificate_free(&certificate);
    return done;
}

// Ends with the one line on stdout, which also tells a supervisor that the gateway is ready.
static void announce(const gateway_t *gateway, const invitation_t *invitation)
{
    const gateway_settings_t *settings = gateway->settings;
    bool has_page = gateway->web && !page_is_empty(web_page(gateway->web));
    if (gateway->web && !has_page && settings->index == 1)
        log_line("this build has no web page, so browsers cannot play");
    if (has_page && settings->lan && settings->index == 1)
        invitation_show_lan(invitation, settings);
    if (settings->prints_addresses) {
        printf("listen=%s\t", settings->listens ? address_format(&settings->listen).text : "none");
        if (has_page)
            printf("page=%s\t", invitation->page);
        printf("invite=");
    } else if (has_page) {
        log_line("to play in a browser: %s", invitation->page);
    }
    puts(invitation->invite);
    fflush(stdout);
}

static void take_requests(gateway_t *gateway, door_t *door)
{
    for (packet_t packet; door_receive(door, &packet);)
        request_take(gateway, door, packet);
}

// The loop comes round several times a second, unless the process is stopped, its machine
// suspended or the like.
static void read_clock(gateway_t *gateway)
{
    int64_t now = clock_now(), gap = now - gateway->now;
    gateway->now = now;
    if (gap < SECOND)
        return;
    log_line("this gateway did not run for %.1f seconds", (double)gap / SECOND);
    connections_excuse(gateway, gap);
    vector_each (region, &gateway->regions) {
        link_excuse((*region)->link, gap);
        (*region)->well_at += gap;
    }
}

static void serve(gateway_t *gateway, monitor_t *monitor, int signals)
{
    enum { SIGNALS, LOCAL, WEB, MONITOR, LINKS };
    struct pollfd sources[LINKS + LIMIT_REGIONS] = {
        [SIGNALS] = {signals, POLLIN, 0},
        [LOCAL] = {pump_fd(gateway->local_door.pump), POLLIN, 0},
        [WEB] = {gateway->web ? ws_pool_fd(gateway->web_door.pool) : -1, POLLIN, 0},
        [MONITOR] = {monitor ? monitor_fd(monitor) : -1, POLLIN, 0},
    };
    for (int64_t review_at = 0; !sources[SIGNALS].revents;) {
        size_t links = gateway->regions.count;
        for (size_t i = 0; i < links; i++)
            sources[LINKS + i] =
                (struct pollfd){link_fd(gateway->regions.items[i]->link), POLLIN, 0};
        poll(sources, LINKS + links, gateway->assets.waiting.count ? DOWNLOAD_MS : REVIEW_MS);
        read_clock(gateway);
        for (size_t i = 0; i < links; i++)
            if (sources[LINKS + i].revents)
                link_receive(gateway->regions.items[i]->link, gateway->now);
        if (sources[LOCAL].revents)
            take_requests(gateway, &gateway->local_door);
        if (sources[WEB].revents)
            take_requests(gateway, &gateway->web_door);
        assets_serve(gateway);
        if (gateway->now >= review_at) {
            review_at = gateway->now + REVIEW_MS * MILLISECOND;
            trouble_review(gateway);
            spectators_review(gateway);
            connections_review(gateway);
        }
        vector_each (region, &gateway->regions)
            link_flush((*region)->link, gateway->now);
        if (sources[MONITOR].revents)
            monitor_answer(monitor, gateway);
    }
}

static void close_gateway(gateway_t *gateway)
{
    vector_each (connection, &gateway->connections)
        connection_close(gateway, *connection, false);
    vector_each (region, &gateway->regions)
        link_destroy(&(*region)->link);
    web_destroy(&gateway->web);
    pump_destroy(&gateway->local_door.pump);
    state_free(gateway);
}

bool gateway_run(gateway_settings_t settings, problem_t *problem)
{
    int signals = descriptor_for_signals();
    log_never_wait();
    gateway_t gateway = {
        .settings = &settings, .now = clock_now(), .hooks = {relay_rejoin, relay_downlink}};
    gateway.searched_at = gateway.now;
    gateway.log_lines = bucket_full(LIMIT_LOG_LINES_PER_SECOND, LIMIT_LOG_BURST, gateway.now);
    rates_init(&gateway);
    invitation_t invitation = {0};
    monitor_t *monitor = NULL;
    bool ready = allow_clients(&settings, problem) &&
                 (!settings.password_file ||
                  (gateway.password = identity_read_password(settings.password_file, problem))) &&
                 open_doors(&gateway, &settings, &invitation, problem) &&
                 regions_open(&gateway, DEFAULT_REGION, problem) &&
                 (!settings.monitors || (monitor = monitor_new(&settings, problem)));
    if (ready) {
        announce(&gateway, &invitation);
        serve(&gateway, monitor, signals);
    }
    invitation_free(&invitation);
    monitor_destroy(&monitor);
    close_gateway(&gateway);
    settings_free(&settings);
    close(signals);
    return ready;
}
