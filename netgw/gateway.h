// A gateway as a whole: its doors, its links to the models, and the loop between them.
#pragma once

#include "netgw/config/settings.h"

// Prints the invite once it listens, and runs until SIGTERM or SIGINT. False if it cannot start.
// It frees the settings.
bool gateway_run(gateway_settings_t settings, problem_t *problem);
