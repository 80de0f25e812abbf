// The names by which regions are found on a disk and in a network.
#pragma once

#include <stdbool.h>
#include <string.h>

enum { LIMIT_REGION_NAME = 24 };

// It has the fields that name no region, and it keeps the list of regions and of players' names.
#define DEFAULT_REGION "default"

// A named region's data folder is DATA/REGIONS_FOLDER/NAME. The default region's is DATA itself.
#define REGIONS_FOLDER "regions"

// Small letters, digits and inner hyphens, from a letter: it is also a folder's and a host's.
static inline bool region_name_is_valid(const char *name)
{
    size_t size = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-");
    return !name[size] && size <= LIMIT_REGION_NAME && name[0] >= 'a' && name[size - 1] != '-';
}
