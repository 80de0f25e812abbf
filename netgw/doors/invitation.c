#include "netgw/doors/invitation.h"

#include <ifaddrs.h>
#include <net/if.h>
#include <openssl/x509v3.h>
#include <qrencode.h>
#include <string.h>

#include "base/log.h"
#include "base/net/ip.h"
#include "base/region_names.h"
#include "base/text.h"
#include "base/vector.h"

enum { QR_MARGIN = 2 };

static bool is_wildcard(const char *host)
{
    return strcmp(host, "0.0.0.0") == 0 || strcmp(host, "::") == 0;
}

static bool is_loopback(const char *host)
{
    ip_t ip;
    return ip_parse(host, &ip) ? ip_is_loopback(&ip) : strcmp(host, "localhost") == 0;
}

// The first address of a running interface, other than loopback's and link-local ones.
static bool find_outward(int family, address_t *address)
{
    struct ifaddrs *list = NULL;
    getifaddrs(&list);
    bool found = false;
    for (const struct ifaddrs *entry = list; entry && !found; entry = entry->ifa_next) {
        if (!entry->ifa_addr || entry->ifa_addr->sa_family != family ||
            (entry->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) != IFF_RUNNING)
            continue;
        ip_t ip = ip_of_socket(entry->ifa_addr);
        found = !IN6_IS_ADDR_LINKLOCAL(&ip);
        if (found)
            snprintf(address->host, sizeof address->host, "%s", ip_format(&ip).text);
    }
    freeifaddrs(list);
    return found;
}

// The best guess at how others reach the listener.
static address_t outward_address(address_t listen)
{
    if (!is_wildcard(listen.host))
        return listen;
    address_t address = {"127.0.0.1", listen.port};
    if (!find_outward(AF_INET, &address) && strcmp(listen.host, "::") == 0)
        find_outward(AF_INET6, &address);
    return address;
}

static bool names_host(X509 *certificate, const char *host)
{
    return X509_check_host(certificate, host, 0, 0, NULL) == 1 ||
           X509_check_ip_asc(certificate, host, 0) == 1;
}

// Whether the host's browser reaches the listener by loopback. A gateway away from its model, as in
// a cluster, is on a machine where nobody sits.
static bool is_browsed_locally(const gateway_settings_t *settings)
{
    const char *host = settings->listen.host;
    return settings->proxy == PROXY_NONE &&
           (is_loopback(host) ||
            (is_wildcard(host) && !region_is_remote(&settings->places, DEFAULT_REGION)));
}

// Plain http where it is allowed, since a browser warns of a certificate that no authority signed.
static char *page_url(const gateway_settings_t *settings, const invite_t *invite)
{
    address_t address = invite->address;
    bool secure = invite->secure;
    if (settings->lan) {
        secure = false;
    } else if (*invite->pin.hex && is_browsed_locally(settings)) {
        address = is_wildcard(settings->listen.host)
                      ? (address_t){"127.0.0.1", settings->listen.port}
                      : settings->listen;
        secure = false;
    }
    return text_format("%s://%s/", secure ? "https" : "http", address_format(&address).text);
}

// The same URL, with http for ws.
static char *advertised_page_url(const char *invite)
{
    const char *rest = strstr(invite, "://");
    int size = (int)strcspn(rest, "?# \t\r\n");
    return text_format("%s%.*s%s", strcasestr(invite, "wss://") ? "https" : "http", size, rest,
                       rest[size - 1] == '/' ? "" : "/");
}

bool invitation_make(invitation_t *invitation, const gateway_settings_t *settings,
                     const certificate_t *certificate, problem_t *problem)
{
    const char *advertise = settings->advertise;
    if (!settings->listens) {
        *invitation = (invitation_t){.invite = text_copy(settings->data)};
        return true;
    }
    if (advertise && invite_is_meant(advertise)) {
        *invitation = (invitation_t){text_copy(advertise), advertised_page_url(advertise)};
        return true;
    }
    invite_t invite = {.secure = !settings->plain, .address = outward_address(settings->listen)};
    if (advertise && !address_parse(advertise, &invite.address, problem))
        return false;
    // A certificate from an authority is not pinned, so that invites outlast its renewal.
    if (invite.secure && X509_self_signed(certificate->leaf, 0) == 1)
        invite.pin = invite_pin(certificate->leaf);
    else if (invite.secure && !names_host(certificate->leaf, invite.address.host))
        return problem_set(problem,
                           "%s: this certificate is not for %s; give its name with --advertise",
                           certificate->chain_path, invite.address.host);
    *invitation = (invitation_t){invite_format(&invite), page_url(settings, &invite)};
    return true;
}

void invitation_free(invitation_t *invitation)
{
    free(invitation->invite);
    free(invitation->page);
}

static bool is_light(const QRcode *code, int x, int y)
{
    return x < 0 || y < 0 || x >= code->width || y >= code->width ||
           !(code->data[y * code->width + x] & 1);
}

// Each character is two modules, one above the other. The light ones are inked, which suits a dark
// terminal; phones read the negative too.
static void log_qr_code(const char *text)
{
    static const char *const blocks[] = {" ", "\u2580", "\u2584", "\u2588"};
    QRcode *code = QRcode_encodeString8bit(text, 0, QR_ECLEVEL_L);
    for (int y = -QR_MARGIN; code && y < code->width + QR_MARGIN; y += 2) {
        buffer_t line = {0};
        for (int x = -QR_MARGIN; x < code->width + QR_MARGIN; x++)
            buffer_format(&line, "%s", blocks[is_light(code, x, y) + 2 * is_light(code, x, y + 1)]);
        log_line("%s", (const char *)line.items);
        vector_free(&line);
    }
    QRcode_free(code);
}

void invitation_show_lan(const invitation_t *invitation, const gateway_settings_t *settings)
{
    log_line("--lan is unencrypted: anyone on this network can read what browsers send, the "
             "password and players' identities included");
    if (is_loopback(settings->listen.host))
        log_line("no other machine can reach %s; leave the host out of --listen",
                 settings->listen.host);
    log_line("on this network, open or scan %s", invitation->page);
    log_qr_code(invitation->page);
}
