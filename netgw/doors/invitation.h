// What a gateway tells its host to hand out: the invite, and the page's URL.
#pragma once

#include "netgw/doors/certificate.h"

typedef struct {
    char *invite; // the data folder, if the gateway does not listen
    char *page;   // NULL if it does not listen
} invitation_t;

// The settings' port must be settled. The invitation owns its texts.
bool invitation_make(invitation_t *invitation, const gateway_settings_t *settings,
                     const certificate_t *certificate, problem_t *problem);

void invitation_free(invitation_t *invitation);

// Logs what --lan means, and the page's URL as a QR code.
void invitation_show_lan(const invitation_t *invitation, const gateway_settings_t *settings);
