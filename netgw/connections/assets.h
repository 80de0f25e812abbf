// Serves downloads of art and maps. Each client's Fetches are answered in order and at its pace,
// from a cache, so that a crowd costs the model one reading of each part.
#pragma once

#include "netgw/connections/state.h"

// Replaces a region's list of assets with the game's. A NULL game only frees the list.
void assets_list(map_t *listed, const Tf__Game *game);

// For a new link or a new game.
void assets_empty_cache(assets_t *assets);

// Forgets which parts have been asked for, since a model that has gone silent may never answer.
void assets_ask_again(assets_t *assets);

void assets_take_part(assets_t *assets, const Tf__AssetPart *part);

// Queues a Fetch, which must be well formed.
void assets_request(gateway_t *gateway, connection_t *connection, const Tf__Fetch *fetch);

// Sends what it can, and asks a model for the rest. Call it often while any client waits.
void assets_serve(gateway_t *gateway);

void assets_free(assets_t *assets);
