#include "model/world/settle/sanctions.h"

#include "base/text.h"
#include "model/world/place/departure.h"
#include "model/world/players/record.h"

// One for each player, however often a tick asks.
static asked_sanction_t *sanction_for(world_t *world, player_t *player, tf_id id)
{
    players_t *players = world->players;
    if (players->asked_at != world->tick)
        while (players->asked.count)
            free(vector_pop(&players->asked).reason);
    players->asked_at = world->tick;
    if (player->asked_index >= players->asked.count ||
        players->asked.items[player->asked_index].player != id) {
        player->asked_index = players->asked.count;
        vector_push(&players->asked, (asked_sanction_t){.player = id});
    }
    return &players->asked.items[player->asked_index];
}

reason_t effect_ask_sanction(world_t *world, const requester_t *requester, request_t *request)
{
    slot_t slot = object_find(world, request->target);
    player_t *player = record_at(world, slot);
    if (!player)
        return slot ? REASON_NOT_PLAYER : REASON_MISSING;
    asked_sanction_t *asked = sanction_for(world, player, request->target);
    asked->asker = requester->id;
    if (request->type == REQUEST_MUTE) {
        asked->mutes = true;
        asked->seconds = request->number;
    } else if (!asked->kicks) {
        asked->kicks = true;
        asked->reason = request->text ? text_copy(request->text) : NULL;
    }
    return REASON_NONE;
}

void sanctions_drop_leavers(world_t *world)
{
    players_t *players = world->players;
    size_t kept = 0;
    vector_each (asked, &players->asked) {
        player_t *player = record_find(world, asked->player);
        if (departure_threatens(world, asked->player)) {
            free(asked->reason);
            continue;
        }
        if (player)
            player->asked_index = kept;
        players->asked.items[kept++] = *asked;
    }
    players->asked.count = kept;
}

const asked_sanction_t *world_asked_sanction(const world_t *world, size_t index)
{
    const players_t *players = world->players;
    return players->asked_at == world->tick && index < players->asked.count
               ? &players->asked.items[index]
               : NULL;
}
