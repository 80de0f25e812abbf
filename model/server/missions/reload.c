// A reload in all regions or none.
//
// Each region first loads its own folder, which must make the same edition. The world is then held,
// and each named region tries the edition and promises to follow (reload/proposal.h). The default
// region's own reload is the decision: it is made when that is on disk.
#include "model/command/dropped_report.h"
#include "model/json/member.h"
#include "model/server/missions/plans.h"
#include "schema/codec.h"

static void report(mission_t *mission)
{
    server_t *server = mission->desk->server;
    const party_t *own = mission->parties.items;
    if (own->refusal) {
        mission_fail(mission, "%s; the reload is done if that is mended before a restart",
                     own->refusal);
        return;
    }
    json_t *news = json_array(), *late = json_array();
    vector_each (party, &mission->parties) {
        json_t *part = party_json(party);
        dropped_merge(news, part, server->env.data);
        json_decref(part);
        if (party->refusal)
            json_array_append_new(late, json_string(party->name));
    }
    json_t *result =
        dropped_reload_result(news, world_rules(server->realm.world), mission->is_change);
    json_object_set_new(result, "late", late);
    if (mission->is_change)
        reloader_warn(mission->desk->reloader, member_text(result, "warning"));
    json_decref(news);
    buffer_append_json(&mission->result, result);
    mission->is_done = true;
    // Fields that have moved, and the ids of new ones, should land before the next tick.
    if (mission_refuser(mission))
        mission_end(mission);
    else
        mission_hold(mission, mission_end);
}

static void decide(mission_t *mission)
{
    server_t *server = mission->desk->server;
    const party_t *refuser = mission_refuser(mission);
    if (refuser) {
        mission->is_final = !refuser->is_silent;
        mission_fail(mission, "%s", party_complaint(mission, refuser).text);
        return;
    }
    mission->parties.items[0].traffic = ledger_traffic(&server->realm.ledger);
    if (!mission_check_rest(mission))
        return;
    mission->is_final = true;
    problem_t refusal;
    buffer_t result = {0};
    bool done = reloader_apply(mission->desk->reloader, mission->edition, mission->session,
                               mission->command->number, &result, &refusal);
    json_t *json = done ? json_loadb((char *)result.items, result.count, 0, NULL) : NULL;
    mission->is_change = json_is_true(json_object_get(json, "changed"));
    json_decref(json);
    vector_free(&result);
    mission->desk->is_undecided = false;
    if (done)
        mission_try(mission, question_of(TF__QUESTION__WHAT_RELOADED), PATIENCE_LONG, report);
    else
        mission_fail(mission, "%s", refusal.text);
}

static void prepare(mission_t *mission)
{
    mission->desk->is_undecided = true;
    Tf__Question question = question_of(TF__QUESTION__WHAT_PREPARE);
    question.prepare = codec_binary(buffer_bytes(&mission->edition->record));
    mission_try(mission, question, PATIENCE_LONG, decide);
}

static void hold(mission_t *mission)
{
    const party_t *refuser = mission_refuser(mission);
    if (refuser && refuser->is_new && refuser->is_silent) {
        mission_fail(mission,
                     "the game names region %s, which has no model; start one with "
                     "'tickfield-model serve GAME --data DIR --region %s', or restart 'tickfield "
                     "serve', and reload again",
                     refuser->name, refuser->name);
    } else if (refuser) {
        mission_fail(mission, "%s", party_complaint(mission, refuser).text);
    } else {
        vector_each (party, &mission->parties)
            party->is_asked = !party->is_new;
        mission_hold(mission, prepare);
    }
}

void plan_reload(mission_t *mission)
{
    const rules_t *rules = game_rules(mission->edition->game);
    for (size_t i = 1; i < rules->region_count; i++)
        if (!mission_party(mission, rules->regions[i]))
            vector_push(&mission->parties,
                        (party_t){.name = rules->regions[i], .is_asked = true, .is_new = true});
    Tf__Question question = question_of(TF__QUESTION__WHAT_OFFER);
    question.offer = codec_binary(buffer_bytes(&mission->edition->record));
    mission_try(mission, question, PATIENCE_LONG, hold);
}
