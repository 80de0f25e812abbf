// Asks every region the same, and makes one answer of theirs.
#include "model/command/dropped_report.h"
#include "model/command/dumping.h"
#include "model/json/dump_merge.h"
#include "model/json/member.h"
#include "model/server/missions/plans.h"

// ---- status

static json_t *describe_region(const party_t *party, json_t *status)
{
    static const char *const shown[] = {"paused",  "reason",      "tick",      "hash",   "tick_ms",
                                        "players", "latest_tick", "ticks_run", "borders"};
    json_t *row = json_pack("{ss sb}", "name", party->name, "down", !status), *count;
    if (!status) {
        json_object_set_new(row, "reason", text_to_json(party->refusal));
        return row;
    }
    for (size_t i = 0; i < COUNT_OF(shown); i++)
        json_object_set(row, shown[i], json_object_get(status, shown[i]));
    json_int_t objects = 0;
    const char *kind;
    json_object_foreach (json_object_get(status, "population"), kind, count)
        objects += json_integer_value(count);
    json_object_set_new(row, "objects", json_integer(objects));
    return row;
}

static void add_status(json_t *whole, const json_t *status, const party_t *party, const char *data)
{
    static const char *const summed[] = {"awake", "players", "spectators", "script_errors"};
    summary_merge(whole, status);
    for (size_t i = 0; i < COUNT_OF(summed); i++)
        json_integer_set(json_object_get(whole, summed[i]),
                         member_integer(whole, summed[i]) + member_integer(status, summed[i]));
    const json_t *errors = json_object_get(status, "errors");
    for (size_t i = 0; i < json_array_size(errors); i++) {
        json_object_set_new(json_array_get(errors, i), "region", json_string(party->name));
        json_array_append(json_object_get(whole, "errors"), json_array_get(errors, i));
    }
    dropped_merge(json_object_get(whole, "dropped"), json_object_get(status, "dropped"), data);
}

static void merge_statuses(mission_t *mission)
{
    json_t *whole = NULL, *rows = json_array();
    vector_each (party, &mission->parties) {
        json_t *status = party_json(party);
        json_array_append_new(rows, describe_region(party, status));
        if (whole)
            add_status(whole, status, party, mission->desk->server->env.data);
        else
            whole = json_deep_copy(status);
        json_decref(status);
    }
    json_object_del(whole, "region");
    json_object_del(whole, "borders");
    json_object_set_new(whole, "regions", rows);
    mission_succeed(mission, whole);
}

void plan_status(mission_t *mission)
{
    mission_try(mission, mission_command(mission), PATIENCE_BRIEF, merge_statuses);
}

// ---- players

// The default region lists every name, in order. Of a player who is elsewhere it knows a little,
// which stands if that player is between two regions.
static void merge_players(mission_t *mission)
{
    json_t *players = json_object(), *list = json_array(), *player;
    vector_each (party, &mission->parties) {
        json_t *own = party_json(party);
        for (size_t i = 0; (player = json_array_get(own, i)); i++) {
            const char *region = member_text(player, "region");
            if (party == mission->parties.items || (region && strcmp(region, party->name) == 0))
                json_object_set(players, member_text(player, "name"), player);
        }
        json_decref(own);
    }
    const char *name;
    json_object_foreach (players, name, player)
        json_array_append(list, player);
    json_decref(players);
    mission_succeed(mission, list);
}

void plan_players(mission_t *mission)
{
    mission_ask(mission, mission_command(mission), PATIENCE_USUAL, merge_players);
}

// ---- bans

// Every region has a copy of the default region's bans of addresses.
static void merge_bans(mission_t *mission)
{
    json_t *list = json_array(), *ban;
    vector_each (party, &mission->parties) {
        json_t *own = party_json(party);
        for (size_t i = 0; (ban = json_array_get(own, i)); i++)
            if (party == mission->parties.items || json_object_get(ban, "name"))
                json_array_append(list, ban);
        json_decref(own);
    }
    mission_succeed(mission, list);
}

static void ask_for_bans(mission_t *mission)
{
    mission_ask(mission, mission_command(mission), PATIENCE_USUAL, merge_bans);
}

// A mute travels with its player, and would be missed between two regions.
void plan_bans(mission_t *mission)
{
    mission_hold(mission, ask_for_bans);
}

// ---- dump

static void write_whole_dump(const void *source, buffer_t *text)
{
    const mission_t *mission = source;
    bytes_t parts[LIMIT_REGIONS];
    for (size_t i = 0; i < mission->parties.count; i++)
        parts[i] = buffer_bytes(&mission->parties.items[i].result);
    dump_merge(parts, mission->parties.count, text);
}

static void merge_dumps(mission_t *mission)
{
    if (!mission_check_rest(mission))
        return;
    dump_answer(&mission->desk->server->env, write_whole_dump, mission, &mission->result,
                &mission->refusal);
    mission_end(mission);
}

static void ask_for_dumps(mission_t *mission)
{
    mission_ask(mission, mission_command(mission), PATIENCE_LONG, merge_dumps);
}

void plan_dump(mission_t *mission)
{
    mission_hold(mission, ask_for_dumps);
}
