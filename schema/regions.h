// The names and limits of regions, which models, gateways and tools share.
#pragma once

#include "base/region_names.h"

enum {
    LIMIT_REGIONS = 256,
    // An id is the number of the region that made it, and then a count of so many bits: 53 in all.
    REGION_ID_BITS = 45,
};
