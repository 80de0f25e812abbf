#include "model/world/players/roles.h"

#include "base/mix.h"
#include "base/text.h"
#include "model/world/store/object.h"
#include "model/world/value.h"
#include "schema/limits.h"

static const char *name_of(const world_t *world, const player_t *player)
{
    return object_name(world, object_at(world, player->slot));
}

uint64_t roles_recount(const world_t *world, const player_t *player)
{
    uint64_t sum = 0;
    vector_each (role, &player->roles)
        sum += mix_in(value_hash(tf_string(name_of(world, player))), value_hash(tf_string(*role)));
    return sum;
}

static void rehash(world_t *world, player_t *player)
{
    world->hash -= player->roles_hash;
    player->roles_hash = roles_recount(world, player);
    world->hash += player->roles_hash;
}

static char **find_role(const player_t *player, const char *role)
{
    vector_each (held, &player->roles)
        if (strcmp(*held, role) == 0)
            return held;
    return NULL;
}

bool roles_include(const player_t *player, const char *role)
{
    return find_role(player, role);
}

static int compare_roles(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

bool roles_add(world_t *world, player_t *player, const char *role, problem_t *problem)
{
    size_t size = strspn(role, "abcdefghijklmnopqrstuvwxyz0123456789_-");
    if (!size || role[size] || size > LIMIT_DECLARED_NAME)
        return problem_set(problem,
                           "a role is 1 to %d small letters, digits, '_' and '-', not '%s'",
                           LIMIT_DECLARED_NAME, role);
    if (roles_include(player, role))
        return problem_set(problem, "%s has the role '%s' already", name_of(world, player), role);
    if (player->roles.count >= LIMIT_ROLES)
        return problem_set(problem, "%s has the limit of %d roles", name_of(world, player),
                           LIMIT_ROLES);
    char *copy = text_copy(role);
    vector_push(&player->roles, copy);
    vector_sort(&player->roles, compare_roles);
    rehash(world, player);
    return true;
}

bool roles_remove(world_t *world, player_t *player, const char *role, problem_t *problem)
{
    char **held = find_role(player, role);
    if (!held)
        return problem_set(problem, "%s does not have the role '%s'", name_of(world, player), role);
    free(*held);
    vector_swap_remove(&player->roles, held - player->roles.items);
    vector_sort(&player->roles, compare_roles);
    rehash(world, player);
    return true;
}
