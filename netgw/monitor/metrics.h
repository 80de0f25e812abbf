// The gateway's counters and the model's, in Prometheus's text format.
#pragma once

#include "netgw/connections/state.h"

// Appends to the text.
void metrics_write(const gateway_t *gateway, buffer_t *text);
