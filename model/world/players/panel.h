// The panels that are open for each player. They are state: saved, hashed, and shown again after a
// reconnect.
#pragma once

#include "model/world/players/record.h"
#include "schema/snapshot.pb-c.h"

// `detail` is a table or nil. Its keys are for display_read.
bool panel_is_sound(const tf_panel *panel, tf_value detail, problem_t *problem);

// What the panel's detail says under a key, for a choice counted from 1 or, with 0, for itself.
tf_value panel_detail(const open_panel_t *shown, size_t choice, const char *key);

// A copy whose texts are in `room`, which is aligned for pointers and has panel_text_size bytes.
size_t panel_text_size(const tf_panel *panel);
tf_panel panel_copy(const tf_panel *panel, void *room);

// Each result borrows the texts. The second is false if the panel is not sound.
Tf__Saved__Panel *panel_write(const open_panel_t *shown, arena_t *arena);
bool panel_read(const Tf__Saved__Panel *saved, open_panel_t *shown);

// The serial for a panel that is shown in that tick. A client puts the highest in front, and an
// answer must name it.
uint64_t panel_next_serial(const world_t *world, const player_t *player, const char *id,
                           uint64_t tick);

// Opens, replaces or closes. Showing what is shown already changes nothing. False if too many are
// open.
bool panel_show(world_t *world, player_t *player, const open_panel_t *shown);

// NULL if it is not open.
const open_panel_t *panel_find(const player_t *player, const char *id);

void panel_close(world_t *world, player_t *player, const open_panel_t *panel);

// An owner of 0 means all.
void panels_close(world_t *world, player_t *player, tf_id owner);

// Their share of world_t.hash, counted afresh.
uint64_t panels_recount(const world_t *world, const player_t *player);
