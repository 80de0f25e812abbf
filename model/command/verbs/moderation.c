// The Commands with which an admin deals with players.
#include "model/world/moderation.h"
#include "base/text.h"
#include "model/command/elsewhere.h"
#include "model/command/limits.h"
#include "model/command/parcels.h"
#include "model/command/verbs/verb.h"
#include "model/json/dump.h"
#include "model/world/border.h"
#include "model/world/player.h"

// ---- Looking

// The default region has the account of a player who is nowhere, or soon will.
static const char *region_of(const realm_t *realm, const account_t *account)
{
    if (!account->is_far)
        return world_region(realm->world);
    whereabouts_t far = world_locate_player(realm->world, account->name);
    return far.id ? far.region : DEFAULT_REGION;
}

static json_t *describe_player(const call_t *call, account_t *account)
{
    const realm_t *realm = call->env->realm;
    whereabouts_t player = account->is_far ? world_locate_player(realm->world, account->name)
                                           : (whereabouts_t){realm_player(realm, account),
                                                             .is_online = account->online};
    json_t *json = json_pack(
        "{ss sI sb sb sb sb so so}", "name", account->name, "id", (json_int_t)player.id, "online",
        player.is_online, "connected", account->is_far ? player.is_online : account->client != NULL,
        "banned", sanction_holds(&account->ban, call->calendar), "muted",
        sanction_holds(&account->mute, call->calendar), "address",
        text_to_json(account->client && account->address ? account->address : ""), "roles",
        roles_to_json(realm->world, player.id));
    if (world_has_regions(realm->world))
        json_object_set_new(json, "region", json_string(region_of(realm, account)));
    return json;
}

static bool execute_players(call_t *call)
{
    json_t *players = json_array();
    vector_each (account, &call->env->realm->roster.accounts)
        if ((*account)->name)
            json_array_append_new(players, describe_player(call, *account));
    return call_answer(call, players);
}

static void list_sanction(const call_t *call, json_t *list, const char *type, const char *key,
                          const char *subject, const sanction_t *sanction)
{
    if (sanction_holds(sanction, call->calendar))
        json_array_append_new(
            list,
            json_pack("{ss ss so so}", "sanction", type, key, subject, "until",
                      sanction->until ? json_string(utc_format(sanction->until).text) : json_null(),
                      "notice", text_to_json(sanction->notice)));
}

static bool execute_bans(call_t *call)
{
    const realm_t *realm = call->env->realm;
    json_t *list = json_array();
    vector_each (account, &realm->roster.accounts) {
        list_sanction(call, list, "ban", "name", (*account)->name, &(*account)->ban);
        list_sanction(call, list, "mute", "name", (*account)->name, &(*account)->mute);
    }
    vector_each (ban, &realm->address_bans)
        list_sanction(call, list, "ban", "address", ip_range_format(&ban->range).text,
                      &ban->sanction);
    return call_answer(call, list);
}

// ---- Sanctions

// All of these Commands have this body.
static const Tf__Sanction *body_of(const call_t *call)
{
    return call->command->kick;
}

static bool check_body(const call_t *call)
{
    return line_check("a reason", body_of(call)->reason, LIMIT_REASON_SIZE, call->refusal) &&
           (body_of(call)->seconds <= (uint64_t)LIMIT_SANCTION_DAYS * SECONDS_PER_DAY ||
            problem_set(call->refusal, "the time is over the limit of %d days",
                        LIMIT_SANCTION_DAYS));
}

// Refuses a name that is for another region. Only the default one can say that no player has it.
static bool is_own(const call_t *call, const char *name)
{
    const realm_t *realm = call->env->realm;
    const account_t *account = call->is_redo ? NULL : roster_find(&realm->roster, name);
    if (account && account->is_far)
        return elsewhere_refuse(call->refusal, account->name, region_of(realm, account));
    return account || call->is_redo || realm_is_default(realm) ||
           elsewhere_refuse(call->refusal, name, DEFAULT_REGION);
}

// Sets call->account. A redo goes by its number, unless the journal is of format 1 and has none.
static bool find_account(call_t *call, const char *name)
{
    const roster_t *roster = &call->env->realm->roster;
    if (!is_own(call, name))
        return false;
    call->account = call->is_redo && call->calendar ? roster_at(roster, call->subject)
                                                    : roster_find(roster, name);
    return call->account || problem_set(call->refusal, "no player is called '%s'", name);
}

// For a name that is no player's.
static bool parse_range(const call_t *call, ip_range_t *range)
{
    problem_t why;
    const char *name = body_of(call)->name;
    return ip_range_parse(name, range, &why) ||
           (strpbrk(name, "./:") &&
            problem_set(call->refusal, "%s, and %s", call->refusal->text, why.text));
}

static int64_t end_of(const call_t *call)
{
    return body_of(call)->seconds ? call->calendar + (int64_t)body_of(call)->seconds : 0;
}

// What the player is told: "the host has banned you until TIME: REASON".
static problem_t notice_of(const call_t *call, const char *action)
{
    const char *reason = body_of(call)->reason;
    problem_t notice;
    problem_set(&notice, "the host has %s%s%s%s%s", action, end_of(call) ? " until " : "",
                end_of(call) ? utc_format(end_of(call)).text : "", *reason ? ": " : "", reason);
    return notice;
}

static void expel(call_t *call, Tf__Refusal__Cause cause, const char *action)
{
    session_end(account_session(call->account), cause, notice_of(call, action).text);
    realm_dismiss(call->env->realm, call->account);
}

static bool execute_kick(call_t *call)
{
    if (!check_body(call) || !find_account(call, body_of(call)->name))
        return false;
    if (!call->account->online)
        return problem_set(call->refusal, "%s is not online", call->account->name);
    expel(call, TF__REFUSAL__CAUSE__KICKED, "kicked you");
    return true;
}

// The journal has no addresses, so the server sends those who are connected away, by a Leave each.
static bool ban_range(call_t *call, const ip_range_t *range)
{
    address_bans_t *bans = &call->env->realm->address_bans;
    size_t holding = 0;
    vector_each (ban, bans)
        holding += sanction_holds(&ban->sanction, call->calendar);
    if (holding >= LIMIT_ADDRESS_BANS)
        return problem_set(call->refusal, "this world has its limit of %d banned addresses",
                           LIMIT_ADDRESS_BANS);
    address_bans_prune(bans, call->calendar);
    address_bans_set(bans, range, notice_of(call, "banned your address").text, end_of(call));
    parcels_pass_on_ban(call->env->realm, range, call->calendar);
    return call_answer(call, json_pack("{ss}", "address", ip_range_format(range).text));
}

static bool execute_ban(call_t *call)
{
    ip_range_t range;
    if (!check_body(call) || !is_own(call, body_of(call)->name))
        return false;
    if (!find_account(call, body_of(call)->name))
        return parse_range(call, &range) && ban_range(call, &range);
    sanction_set(&call->account->ban, notice_of(call, "banned you").text, end_of(call));
    expel(call, TF__REFUSAL__CAUSE__BANNED, "banned you");
    return true;
}

static bool lift(call_t *call, sanction_t *sanction, const char *state)
{
    if (!sanction || !sanction_holds(sanction, call->calendar))
        return problem_set(call->refusal, "%s is not %s", body_of(call)->name, state);
    sanction_set(sanction, NULL, 0);
    return true;
}

static bool execute_unban(call_t *call)
{
    if (!is_own(call, body_of(call)->name))
        return false;
    if (find_account(call, body_of(call)->name))
        return lift(call, &call->account->ban, "banned");
    ip_range_t range;
    if (!parse_range(call, &range))
        return false;
    address_bans_t *bans = &call->env->realm->address_bans;
    address_ban_t *ban = address_bans_find(bans, &range);
    if (!lift(call, ban ? &ban->sanction : NULL, "banned by itself; 'admin bans' lists the ranges"))
        return false;
    address_bans_prune(bans, call->calendar);
    parcels_pass_on_ban(call->env->realm, &range, call->calendar);
    return true;
}

static bool execute_mute(call_t *call)
{
    if (!check_body(call) || !find_account(call, body_of(call)->name))
        return false;
    sanction_set(&call->account->mute, notice_of(call, "muted you").text, end_of(call));
    return true;
}

static bool execute_unmute(call_t *call)
{
    return find_account(call, body_of(call)->name) && lift(call, &call->account->mute, "muted");
}

static bool execute_reset(call_t *call)
{
    if (!check_body(call) || !find_account(call, body_of(call)->name))
        return false;
    // Whoever has the name now must not win it back merely by reconnecting.
    expel(call, TF__REFUSAL__CAUSE__KICKED, "reset your name");
    call->account->claimed = false;
    // Anyone may take the name next, so its roles go.
    world_t *world = call->env->realm->world;
    tf_id player = realm_player(call->env->realm, call->account);
    for (const char *role; (role = player_role(world, player, 0));)
        player_revoke(world, player, role, call->refusal);
    return true;
}

static bool execute_delete(call_t *call)
{
    realm_t *realm = call->env->realm;
    if (!check_body(call) || !find_account(call, body_of(call)->name))
        return false;
    tf_id player = realm_player(realm, call->account);
    if (player && !player_delete(realm->world, player, call->refusal))
        return false;
    expel(call, TF__REFUSAL__CAUSE__KICKED, "deleted your player");
    roster_delete(&realm->roster, call->account);
    return true;
}

// ---- Roles

static bool change_role(call_t *call,
                        bool (*change)(world_t *, tf_id player, const char *role, problem_t *))
{
    const Tf__Grant *grant = call->command->grant;
    realm_t *realm = call->env->realm;
    return find_account(call, grant->name) &&
           change(realm->world, realm_player(realm, call->account), grant->role, call->refusal);
}

static bool execute_grant(call_t *call)
{
    return change_role(call, player_grant);
}

static bool execute_revoke(call_t *call)
{
    return change_role(call, player_revoke);
}

const command_verb_t moderation_verbs[VERB_NUMBERS] = {
    [TF__COMMAND__VERB_PLAYERS] = {execute_players, ROLE_ADMIN, ALWAYS},
    [TF__COMMAND__VERB_BANS] = {execute_bans, ROLE_ADMIN, LIVE},
    [TF__COMMAND__VERB_KICK] = {execute_kick, ROLE_ADMIN, LIVE | JOURNALLED},
    [TF__COMMAND__VERB_BAN] = {execute_ban, ROLE_ADMIN, LIVE | JOURNALLED},
    [TF__COMMAND__VERB_UNBAN] = {execute_unban, ROLE_ADMIN, LIVE | JOURNALLED},
    [TF__COMMAND__VERB_MUTE] = {execute_mute, ROLE_ADMIN, LIVE | JOURNALLED},
    [TF__COMMAND__VERB_UNMUTE] = {execute_unmute, ROLE_ADMIN, LIVE | JOURNALLED},
    [TF__COMMAND__VERB_RESET] = {execute_reset, ROLE_ADMIN, LIVE | JOURNALLED},
    [TF__COMMAND__VERB_GRANT] = {execute_grant, ROLE_ADMIN, LIVE | JOURNALLED},
    [TF__COMMAND__VERB_REVOKE] = {execute_revoke, ROLE_ADMIN, LIVE | JOURNALLED},
    [TF__COMMAND__VERB_DELETE] = {execute_delete, ROLE_ADMIN, LIVE | JOURNALLED},
};
