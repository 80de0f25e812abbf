#include "model/world/moderation.h"

#include <inttypes.h>

#include "model/world/almanac/almanac.h"
#include "model/world/border/dispatch.h"
#include "model/world/players/roles.h"

static bool change_role(world_t *world, tf_id player, const char *role, bool grants,
                        problem_t *problem)
{
    player_t *record = record_find(world, player);
    if (!record)
        return problem_set(problem, "there is no player %" PRIu64, player);
    if (!(grants ? roles_add : roles_remove)(world, record, role, problem))
        return false;
    almanac_note_change(world, player);
    dispatch_after_change(world);
    return true;
}

bool player_grant(world_t *world, tf_id player, const char *role, problem_t *problem)
{
    return change_role(world, player, role, true, problem);
}

bool player_revoke(world_t *world, tf_id player, const char *role, problem_t *problem)
{
    return change_role(world, player, role, false, problem);
}

const char *player_role(const world_t *world, tf_id player, size_t index)
{
    const player_t *record = record_find(world, player);
    return record && index < record->roles.count ? record->roles.items[index] : NULL;
}
