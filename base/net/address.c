#include "base/net/address.h"

#include <arpa/inet.h>
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

static bool is_number(const char *text)
{
    return *text && !text[strspn(text, "0123456789")];
}

// Only an IPv6 address may have a zone, since no other host is written back in brackets.
static bool is_host(const char *text, size_t size, bool bracketed)
{
    const char *marks = memchr(text, ':', size) ? ":.%" : bracketed ? "." : ".-_";
    for (size_t i = 0; i < size; i++)
        if (!isalnum((unsigned char)text[i]) && !strchr(marks, text[i]))
            return false;
    return true;
}

static bool is_ipv6(const char *text, size_t size)
{
    char copy[INET6_ADDRSTRLEN];
    return snprintf(copy, sizeof copy, "%.*s", (int)size, text) < (int)sizeof copy &&
           inet_pton(AF_INET6, copy, &(struct in6_addr){0}) == 1;
}

bool address_parse(const char *text, address_t *address, problem_t *problem)
{
    // A port after a bare IPv6 address would pass for its last group.
    const char *colon = strrchr(text, ':');
    if (colon && is_number(colon + 1) && is_ipv6(text, (size_t)(colon - text)))
        return problem_set(problem, "'%s': put the address in brackets, as in [%.*s]%s", text,
                           (int)(colon - text), text, colon);
    if (is_ipv6(text, strlen(text))) {
        snprintf(address->host, sizeof address->host, "%s", text);
        return true;
    }
    bool bracketed = text[0] == '[' && strchr(text, ']');
    const char *host = text + bracketed;
    size_t size = is_number(text) ? 0 : strcspn(host, bracketed ? "]" : ":");
    const char *rest = host + size + bracketed;
    const char *port = rest + (*rest == ':');
    if (!*text || size >= sizeof address->host || !is_host(host, size, bracketed) ||
        (*rest && !is_number(port)))
        return problem_set(problem, "'%s' is not HOST:PORT", text);
    if (*port) {
        unsigned long number = strtoul(port, NULL, 10);
        if (number > UINT16_MAX)
            return problem_set(problem, "'%s': a port is at most %d", text, UINT16_MAX);
        address->port = (uint16_t)number;
    }
    if (size)
        snprintf(address->host, sizeof address->host, "%.*s", (int)size, host);
    return true;
}

address_text_t address_format(const address_t *address)
{
    address_text_t result;
    snprintf(result.text, sizeof result.text, strchr(address->host, ':') ? "[%s]:%d" : "%s:%d",
             address->host, address->port);
    return result;
}

static void add_address(address_list_t *list, const struct addrinfo *entry)
{
    if (list->count < COUNT_OF(list->items))
        memcpy(&list->items[list->count++], entry->ai_addr, entry->ai_addrlen);
}

bool address_resolve_all(const address_t *address, address_list_t *found, problem_t *problem)
{
    char port[8];
    snprintf(port, sizeof port, "%d", address->port);
    struct addrinfo *list;
    int error =
        getaddrinfo(address->host, port, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &list);
    if (error)
        return problem_set(problem, "%s: %s", address->host, gai_strerror(error));
    *found = (address_list_t){0};
    const struct addrinfo *first = list;
    while (first && first->ai_family != AF_INET)
        first = first->ai_next;
    if (first)
        add_address(found, first);
    for (const struct addrinfo *entry = list; entry; entry = entry->ai_next)
        if (entry != first)
            add_address(found, entry);
    freeaddrinfo(list);
    return true;
}

bool address_resolve(const address_t *address, struct sockaddr_storage *found, problem_t *problem)
{
    address_list_t list;
    if (!address_resolve_all(address, &list, problem))
        return false;
    *found = list.items[0];
    return true;
}

address_t address_of_socket(const struct sockaddr_storage *socket_address)
{
    address_t address = {0};
    char port[8] = "";
    getnameinfo((const struct sockaddr *)socket_address, sizeof *socket_address, address.host,
                sizeof address.host, port, sizeof port, NI_NUMERICHOST | NI_NUMERICSERV);
    address.port = (uint16_t)strtoul(port, NULL, 10);
    return address;
}
