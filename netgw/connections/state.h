// All that a gateway holds. One thread owns it, and none of it needs saving.
#pragma once

#include "base/arena.h"
#include "base/net/bucket.h"
#include "base/vector.h"
#include "netgw/connections/unanswered.h"
#include "netgw/doors/door.h"
#include "netgw/doors/limiter.h"
#include "netgw/doors/web.h"
#include "netgw/link/link.h"
#include "schema/limits.h"
#include "schema/regions.h"

typedef struct gateway gateway_t;
typedef struct region region_t;

typedef enum {
    CONNECTION_NEW,      // waits for its Hello
    CONNECTION_JOINING,  // waits for the model's Welcome
    CONNECTION_WELCOMED, // by the model, on this link
    CONNECTION_CROSSING, // waits for another region's, while its client plays on
    CONNECTION_ENDED,    // and soon freed
} connection_stage_t;

typedef struct {
    uint8_t hash[ASSET_HASH_SIZE];
    uint64_t offset;
} part_id_t;

typedef struct {
    uint32_t left, top, columns, rows; // in chunks
} chunk_range_t;

// One client's connection.
typedef struct {
    connection_stage_t stage;
    uint64_t id;
    door_t *door;
    uint64_t peer; // its number at the door
    int64_t heard_at, sent_at;
    int64_t behind_since; // 0 while it keeps up

    region_t *region; // NULL before its Hello
    uint64_t stamp;   // its number on that region's link
    size_t index;     // among that region's connections
    uint64_t journey;
    int64_t set_out_at;  // when it left the last region that welcomed it, or 0
    uint64_t last_tick;  // that it was shown there
    uint64_t tick_shift; // added to its region's ticks
    int64_t inquires_at;
    uint64_t game_hash; // of the Game that it was last sent
    Tf__Look look;      // a spectator's last

    bool in_step; // it has had every change since its last reset
    bool spectator;
    uint64_t field;
    chunk_range_t focus;
    const Tf__Reply *reply; // these two are borrowed from the Downlink being relayed
    const Tf__Sight *sight;

    uint64_t answered, forwarded; // the last Command that the model has answered, and been sent
    unanswered_t unanswered;
    uint64_t welcomes; // that it has been shown
    bucket_t frames, commands, download;
    bool reserves_name;        // see rates.h
    uint64_t player_key;       // for its rate of chat
    VECTOR(part_id_t) fetches; // Fetches, oldest first

    // For each Join.
    uint64_t session;
    char name[LIMIT_NAME_SIZE + 1];
    ip_t address;            // at the WebSocket door
    uint8_t secret_hash[32]; // BLAKE2b
    bool has_secret, wants_to_spectate;
} connection_t;

// A model, and the clients whose players are in it.
struct region {
    gateway_t *gateway;
    char *name;
    model_link_t *link;
    VECTOR(connection_t *) connections;
    map_t by_stamp;

    link_trouble_t trouble, logged_trouble; // as clients and the log were last told
    int64_t well_at;                        // when there last was no trouble
    char *pause;                            // why the model is paused, or NULL
    uint64_t tick;
    buffer_t game; // a Report
    uint64_t game_hash;
    map_t assets;     // of that game, each a part_id_t whose offset is its size
    map_t fields;     // for spectators, by id: the index of its layout, from 1
    bool has_start;   // as in FieldList
    buffer_t samples; // a Downlink with the model's latest metrics
};

typedef struct {
    map_t parts; // each a buffer_t with a Report, which is empty while the model is being asked
    size_t cached_size, asked;
    VECTOR(uint64_t) waiting; // connections that have fetches
} assets_t;

typedef struct {
    limiter_t names, passwords, chat;
    map_t welcomed; // the secrets of players who have given the password
    uint64_t salt;
} gateway_rates_t;

typedef struct {
    char text[96];
} region_text_t;

enum { REFUSAL_CAUSES = TF__REFUSAL__CAUSE__SPECTATORS + 1 };

typedef struct {
    uint64_t frames_in, frames_out, bytes_in, bytes_out;
    uint64_t connections, commands, chat_refused, resyncs, crossings;
    int64_t crossing_time;
    uint64_t refusals[REFUSAL_CAUSES];
} gateway_counters_t;

struct gateway {
    const gateway_settings_t *settings;
    char *password; // NULL for none
    int64_t now;

    web_t *web; // NULL if it does not listen
    door_t web_door, local_door;
    VECTOR(connection_t *) connections;
    map_t connections_by_id;
    uint64_t last_id; // of a connection or a stamp

    VECTOR(region_t *) regions; // the default first
    link_hooks_t hooks;         // whose context is a region
    int64_t searched_at;        // for more of them
    bool fields_have_changed;   // since spectators were last told
    bool no_player;             // in the game
    assets_t assets;
    gateway_rates_t rates;

    gateway_counters_t counters;
    bucket_t log_lines;

    arena_t arena;        // the Request being read
    buffer_t frame;       // the Report being written
    region_text_t reason; // of its Pulse
    map_t chunks;         // of the Downlink being relayed
};

void state_free_connection(connection_t *connection);
void state_free_region(region_t *region);

// Frees all but the links, and the pool and pump that the doors borrow.
void state_free(gateway_t *gateway);
