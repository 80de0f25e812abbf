#include "model/command/parcels.h"

#include <inttypes.h>

#include "base/text.h"
#include "model/world/border.h"
#include "schema/codec.h"

typedef VECTOR(char *) owned_names_t;

// The parcel that founds a region, while it is being filled.
typedef struct {
    char *to;
    buffer_t contents;
} founding_parcel_t;

// What one parcels_dispatch has yet to finish.
typedef struct {
    accounts_t departed;
    VECTOR(founding_parcel_t) foundings;
} dispatch_work_t;

// ---- Sending

// `contents` may hold earlier parts, which packing more after them joins into one Consignment.
static void post(realm_t *realm, const char *to, buffer_t contents, Tf__Consignment *consignment)
{
    consignment->tick = world_now(realm->world);
    codec_pack(&contents, &consignment->base);
    ledger_post(&realm->ledger, to, &contents);
    realm_mark_border(realm, ledger_find(&realm->ledger, to));
}

static buffer_t *founding_for(dispatch_work_t *work, const char *to)
{
    vector_each (founding, &work->foundings)
        if (strcmp(founding->to, to) == 0)
            return &founding->contents;
    vector_push(&work->foundings, (founding_parcel_t){.to = text_copy(to)});
    return &work->foundings.items[work->foundings.count - 1].contents;
}

// Takes what the founding owns.
static void post_founding(realm_t *realm, const founding_parcel_t *founding)
{
    arena_t arena = {0};
    const Tf__Edition *edition = codec_unpack(
        &tf__edition__descriptor, buffer_bytes(&realm->edition->record), &arena, SIZE_MAX);
    Tf__Consignment consignment = TF__CONSIGNMENT__INIT;
    consignment.edition = realm->edition->id;
    consignment.n_settings = edition->n_settings;
    consignment.settings = edition->settings;
    consignment.paused = realm->controls.paused;
    consignment.n_address_bans = realm->address_bans.count;
    consignment.address_bans = address_bans_write(&realm->address_bans, &arena);
    post(realm, founding->to, founding->contents, &consignment);
    arena_free(&arena);
    free(founding->to);
}

static void post_cargo(realm_t *realm, const cargo_t *cargo, dispatch_work_t *work)
{
    arena_t arena = {0};
    Tf__Consignment consignment = TF__CONSIGNMENT__INIT;
    ProtobufCBinaryData bytes = codec_binary(cargo->bytes);
    consignment.n_cargo = 1;
    consignment.cargo = &bytes;
    consignment.accounts = arena_new(&arena, cargo->player_count, sizeof(Tf__Account *));
    for (size_t i = 0; i < cargo->player_count; i++) {
        account_t *account = roster_find_exactly(&realm->roster, cargo->players[i]);
        if (!account || account->is_far)
            continue;
        consignment.accounts[consignment.n_accounts++] = account_write(account, &arena);
        roster_set_online(&realm->roster, account, false);
        account->is_far = true;
        vector_push(&work->departed, account);
    }
    if (realm_is_default(realm) && !ledger_find(&realm->ledger, cargo->to))
        codec_pack(founding_for(work, cargo->to), &consignment.base);
    else
        post(realm, cargo->to, (buffer_t){0}, &consignment);
    arena_free(&arena);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

// The game has removed a player who had quit. Its name stays its owner's, and the next Join makes
// a new player, which only the default region does.
static void send_home(realm_t *realm, account_t *account)
{
    arena_t arena = {0};
    Tf__Consignment consignment = TF__CONSIGNMENT__INIT;
    consignment.n_accounts = 1;
    consignment.accounts = &(Tf__Account *){account_write(account, &arena)};
    post(realm, DEFAULT_REGION, (buffer_t){0}, &consignment);
    arena_free(&arena);
    roster_delete(&realm->roster, account);
}

// In the order of their names, since that decides the numbers of the accounts.
static void follow_far_players(realm_t *realm)
{
    owned_names_t names = {0};
    for (const char *name; (name = world_take_moved_player(realm->world));)
        vector_push(&names, text_copy(name));
    vector_sort(&names, compare_names);
    vector_each (name, &names) {
        account_t *account = roster_find_exactly(&realm->roster, *name);
        bool exists = world_locate_player(realm->world, *name).id;
        if (exists && !account)
            roster_add(&realm->roster, *name, 0)->is_far = true;
        else if (!exists && account && account->is_far)
            roster_delete(&realm->roster, account);
        else if (!exists && account && !account->online && !realm_is_default(realm))
            send_home(realm, account);
        free(*name);
    }
    vector_free(&names);
}

void parcels_dispatch(const command_env_t *env)
{
    realm_t *realm = env->realm;
    if (!world_has_regions(realm->world))
        return;
    // An account must be home before the news that its player is gone, which would free the name.
    follow_far_players(realm);
    dispatch_work_t work = {0};
    for (cargo_t cargo; world_take_cargo(realm->world, &cargo);)
        post_cargo(realm, &cargo, &work);
    vector_each (founding, &work.foundings)
        post_founding(realm, founding);
    vector_free(&work.foundings);
    vector_each (account, &work.departed) {
        if (env->departed)
            env->departed(env->context, *account);
        account_keep_name_only(*account);
    }
    vector_free(&work.departed);
}

void parcels_pass_on_ban(realm_t *realm, const ip_range_t *range, int64_t calendar)
{
    const address_ban_t *ban = address_bans_find(&realm->address_bans, range);
    arena_t arena = {0};
    Tf__Consignment consignment = TF__CONSIGNMENT__INIT;
    consignment.calendar = calendar;
    consignment.n_address_bans = 1;
    consignment.address_bans = &(Tf__AddressBan *){
        address_ban_write(ban ? ban : &(address_ban_t){.range = *range}, &arena)};
    const char *region;
    for (size_t i = 1; (region = world_region_at(realm->world, i)); i++)
        post(realm, region, (buffer_t){0}, &consignment);
    arena_free(&arena);
}

// ---- Receiving

static bool makes_sense(const Tf__Consignment *consignment)
{
    for (size_t i = 0; i < consignment->n_accounts; i++)
        if (!account_record_makes_sense(consignment->accounts[i]) ||
            consignment->accounts[i]->is_far)
            return false;
    problem_t ignored;
    for (size_t i = 0; i < consignment->n_address_bans; i++)
        if (!ip_range_parse(consignment->address_bans[i]->range, &(ip_range_t){0}, &ignored))
            return false;
    return true;
}

const Tf__Consignment *parcel_open(const Tf__Parcel *parcel, arena_t *arena, problem_t *problem)
{
    const Tf__Consignment *consignment =
        codec_unpack(&tf__consignment__descriptor, codec_bytes(parcel->contents), arena, SIZE_MAX);
    if (consignment && makes_sense(consignment))
        return consignment;
    problem_set(problem, "its contents are damaged");
    return NULL;
}

static bool land_cargo(world_t *world, const char *from, const Tf__Consignment *consignment,
                       size_t first, problem_t *problem)
{
    for (size_t i = first; i < consignment->n_cargo; i++)
        if (!world_land(world, from, codec_bytes(consignment->cargo[i]), problem))
            return false;
    return true;
}

// Does the realm's part, once the world has taken the cargo.
static void unload(realm_t *realm, const Tf__Parcel *parcel, const Tf__Consignment *consignment,
                   unloaded_t *unloaded)
{
    unloaded->has_bans = consignment->n_address_bans;
    for (size_t i = 0; i < consignment->n_accounts; i++)
        vector_push(&unloaded->accounts, roster_admit(&realm->roster, consignment->accounts[i]));
    for (size_t i = 0; i < consignment->n_address_bans; i++)
        address_bans_apply(&realm->address_bans, consignment->address_bans[i]);
    if (unloaded->has_bans)
        address_bans_prune(&realm->address_bans, consignment->calendar);
    ledger_land(&realm->ledger, parcel);
}

bool parcel_land(realm_t *realm, const Tf__Parcel *parcel, unloaded_t *unloaded, problem_t *problem)
{
    if (!world_has_regions(realm->world))
        return problem_set(problem, "this world has no regions");
    if (!ledger_expects(&realm->ledger, parcel))
        return problem_set(problem, "parcel %" PRIu64 " is not the next from region %s",
                           parcel->number, parcel->from);
    arena_t arena = {0};
    const Tf__Consignment *consignment = parcel_open(parcel, &arena, problem);
    bool done =
        consignment &&
        (consignment->n_cargo <= 1 || problem_set(problem, "it would found the region again")) &&
        land_cargo(realm->world, parcel->from, consignment, 0, problem);
    if (done)
        unload(realm, parcel, consignment, unloaded);
    arena_free(&arena);
    return done;
}

static world_t *found_world(const realm_t *realm, const edition_t *edition,
                            const Tf__Consignment *consignment, problem_t *problem)
{
    if (!consignment->n_cargo) {
        problem_set(problem, "its first parcel has no cargo");
        return NULL;
    }
    world_t *world = world_found(game_rules(edition->game), codec_bytes(consignment->cargo[0]),
                                 &realm->host, problem);
    if (world && !land_cargo(world, DEFAULT_REGION, consignment, 1, problem))
        world_destroy(&world);
    return world;
}

bool parcel_found(realm_t *realm, edition_t *edition, const Tf__Parcel *parcel, problem_t *problem)
{
    arena_t arena = {0};
    const Tf__Consignment *consignment = parcel_open(parcel, &arena, problem);
    world_t *world = consignment ? found_world(realm, edition, consignment, problem) : NULL;
    if (world) {
        unloaded_t unloaded = {0};
        realm_install(realm, world, edition);
        realm->controls.paused = consignment->paused;
        unload(realm, parcel, consignment, &unloaded);
        parcels_dispatch(&(command_env_t){.realm = realm});
        vector_free(&unloaded.accounts);
    }
    arena_free(&arena);
    return world;
}
