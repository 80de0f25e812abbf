#include "model/server/peers/route.h"

#include <string.h>

#include "model/world/border.h"

bool route_has_regions(const command_env_t *env)
{
    return !env->is_replay && world_has_regions(env->realm->world);
}

// Only an account knows a name in another letter case.
static whereabouts_t locate(const realm_t *realm, const char *name)
{
    const account_t *account = roster_find(&realm->roster, name);
    whereabouts_t found = world_locate_player(realm->world, account ? account->name : name);
    return found.id ? found : (whereabouts_t){.region = DEFAULT_REGION};
}

Tf__Redirect route_whereabouts(const realm_t *realm, const char *name)
{
    whereabouts_t found = locate(realm, name);
    Tf__Redirect redirect = TF__REDIRECT__INIT;
    redirect.region = (char *)found.region;
    redirect.journey = found.journey;
    return redirect;
}

// A Join is passed on only for a later journey than its own, so it cannot go round in a ring.
route_t route_join(const command_env_t *env, const Tf__Join *join)
{
    const world_t *world = env->realm->world;
    if (!route_has_regions(env) || join->spectate || world_rules(world)->player_kind == NO_KIND)
        return ROUTE_HERE;
    whereabouts_t found = locate(env->realm, join->name);
    if (found.journey < join->journey)
        return ROUTE_LATER;
    if (strcmp(found.region, world_region(world)) == 0) {
        // News of a player may come ahead of it, and of its account, which has its secret.
        const account_t *account = roster_find(&env->realm->roster, join->name);
        bool is_due = account ? account->is_far : found.id && !world_object(world, found.id);
        return is_due ? ROUTE_LATER : ROUTE_HERE;
    }
    return found.journey > join->journey || !join->journey ? ROUTE_ELSEWHERE : ROUTE_LATER;
}
