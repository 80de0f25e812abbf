// Finds players by name, and parks and unparks them.
#pragma once

#include "model/world/mail/notice.h"
#include "model/world/players/record.h"

// The player of that very name or, failing that, the oldest whose name differs from it only in
// case. NULL if there is none, or if the name is not valid UTF-8.
player_t *presence_find(const world_t *world, const char *name);
player_t *presence_find_exactly(const world_t *world, const char *name);

// A new record, which the caller gives an object at once. The world owns it.
player_t *presence_register(world_t *world, const char *name);

// Frees a record that has no object.
void presence_unregister(world_t *world, player_t *player);

// Makes an object that record's player.
void presence_attach(world_t *world, player_t *player, slot_t slot, const char *name);

// Makes the record's player, greets it and sends it to the start.
void presence_create(world_t *world, player_t *player, const char *name);

// Drops its panels, scene and held actions and returns its mail, since its object is about to be
// destroyed.
void presence_detach(world_t *world, player_t *player);

// Parks it there, or has it depart if the start is in another region. One who is online takes the
// nearest free cell, or else waits among the unplaced.
void presence_send_to_start(world_t *world, player_t *player, bool is_joining);

// Brings a parked player back on the nearest free cell, with its mail. False if there is none.
bool presence_unpark(world_t *world, player_t *player, how_t how);

// Appends the players who are parked in a field.
void presence_read_parked(const world_t *world, slot_t field, objects_t *objects);

// Finds the unplaced of a world that has just been read.
void presence_list_unplaced(world_t *world);

// Gives cells to as many of the unplaced as now fit, oldest first.
void presence_retry_unplaced(world_t *world);

// Sets it online, and mails it Joined.
void presence_greet(world_t *world, const player_t *player);

// Parks those who have quit and not come back.
void presence_park_quitters(world_t *world);

void presence_set_held(world_t *world, player_t *player, uint64_t held);

// The share of its record and its kept mail in world_t.hash, counted afresh.
uint64_t presence_recount(const world_t *world, const player_t *player);

void presence_free(world_t *world);
