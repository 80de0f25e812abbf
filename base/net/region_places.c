#include "base/net/region_places.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>

#include "base/net/endpoint.h"
#include "base/region_names.h"
#include "base/text.h"

#define ANY_REGION "{region}"

option_t region_places_option(region_places_t *places)
{
    return (option_t){"region-at", "[NAME=]HOST:PORT",
                      "A region on another host, as given to its --link; " ANY_REGION
                      " in HOST stands for any region's name. May be repeated",
                      .list = &places->remote};
}

static bool names_region(const char *place, const char *region)
{
    size_t size = strlen(region);
    return strncmp(place, region, size) == 0 && place[size] == '=';
}

// One that names the region comes before one that names none, and a later before an earlier.
static const char *place_of(const region_places_t *places, const char *region)
{
    const char *named = NULL, *general = NULL;
    vector_each (place, &places->remote) {
        if (names_region(*place, region))
            named = *place;
        else if (!strchr(*place, '='))
            general = *place;
    }
    return named ? named : general;
}

static bool parse_place(const char *place, const char *region, address_t *address,
                        problem_t *problem)
{
    const char *equals = strchr(place, '=');
    char *text = text_copy(equals ? equals + 1 : place);
    for (const char *mark; (mark = strstr(text, ANY_REGION));) {
        char *filled =
            text_format("%.*s%s%s", (int)(mark - text), text, region, mark + strlen(ANY_REGION));
        free(text);
        text = filled;
    }
    *address = (address_t){"127.0.0.1", ENDPOINT_LINK_PORT};
    bool done = address_parse(text, address, problem) || problem_at(problem, "--region-at");
    free(text);
    return done;
}

bool region_places_check(const region_places_t *places, problem_t *problem)
{
    if (places->remote.count && !places->keys)
        return problem_set(problem, "--region-at needs --keys");
    vector_each (place, &places->remote) {
        if (**place == '=' || (!strchr(*place, '=') && !strstr(*place, ANY_REGION)))
            return problem_set(problem,
                               "--region-at '%s' does not say which region: write NAME=HOST:PORT, "
                               "or put " ANY_REGION " in HOST",
                               *place);
        if (!parse_place(*place, DEFAULT_REGION, &(address_t){0}, problem))
            return false;
    }
    return true;
}

bool region_is_remote(const region_places_t *places, const char *region)
{
    return place_of(places, region);
}

void region_places_each(const region_places_t *places, void (*visit)(void *context, const char *),
                        void *context)
{
    vector_each (place, &places->remote) {
        char *name = text_format("%.*s", (int)strcspn(*place, "="), *place);
        if (strchr(*place, '='))
            visit(context, name);
        free(name);
    }
    char *path = text_format("%s/" REGIONS_FOLDER, places->data);
    DIR *listing = opendir(path);
    free(path);
    if (!listing)
        return;
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (region_name_is_valid(entry->d_name))
            visit(context, entry->d_name);
    closedir(listing);
}

pump_t *region_call(const region_places_t *places, const char *region, size_t backlog,
                    problem_t *problem)
{
    if (!region_name_is_valid(region)) {
        problem_set(problem, "'%s' is not a region's name", region);
        return NULL;
    }
    const char *place = place_of(places, region);
    address_t address;
    if (place)
        return parse_place(place, region, &address, problem)
                   ? endpoint_call_remote(&address, places->keys, backlog, problem)
                   : NULL;
    if (strcmp(region, DEFAULT_REGION) == 0)
        return endpoint_call(places->data, ENDPOINT_MODEL, backlog, problem);
    char *folder = text_format(REGIONS_FOLDER "/%s", region);
    pump_t *pump = endpoint_call_below(places->data, folder, ENDPOINT_MODEL, backlog, problem);
    free(folder);
    return pump;
}
