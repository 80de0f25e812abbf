// The missions that act on every region: its time, its backup, and state that was dropped.
#include "base/mix.h"
#include "model/json/member.h"
#include "model/server/missions/plans.h"
#include "schema/codec.h"

// ---- Time

// An admin can stop and start what there is of a world, so a region that is down undoes nothing.
static bool check_all_did(mission_t *mission, const char *others)
{
    const party_t *refuser = mission_refuser(mission);
    if (refuser)
        mission_fail(mission, "%s; the other regions %s", party_complaint(mission, refuser).text,
                     others);
    return !refuser;
}

static void land_after_pause(mission_t *mission)
{
    if (check_all_did(mission, "are paused"))
        mission_hold(mission, mission_end);
}

void plan_pause(mission_t *mission)
{
    mission_try(mission, mission_command(mission), PATIENCE_USUAL, land_after_pause);
}

static void end_resume(mission_t *mission)
{
    if (check_all_did(mission, "go on"))
        mission_end(mission);
}

void plan_resume(mission_t *mission)
{
    mission_try(mission, mission_command(mission), PATIENCE_USUAL, end_resume);
}

static void ask_to_step(mission_t *mission)
{
    mission_try(mission, mission_command(mission), PATIENCE_LONG, land_after_pause);
}

void plan_step(mission_t *mission)
{
    mission_ask(mission, question_of(TF__QUESTION__WHAT_PRESENCE), PATIENCE_USUAL, ask_to_step);
}

// ---- backup

static void list_files(mission_t *mission)
{
    const party_t *refuser = mission_refuser(mission);
    if (refuser) {
        mission_fail(mission, "%s; the backup may now mix new files with old, so make it again",
                     party_complaint(mission, refuser).text);
        return;
    }
    json_t *files = json_object();
    vector_each (party, &mission->parties)
        json_object_set_new(files, party->name, party_json(party));
    mission_succeed(mission, json_pack("{so}", "files", files));
}

// An older backup is replaced only once every region has its copy.
static void keep_copies(mission_t *mission)
{
    if (mission_check_rest(mission))
        mission_try(mission, question_of(TF__QUESTION__WHAT_KEEP_BACKUP), PATIENCE_USUAL,
                    list_files);
}

static void ask_for_copies(mission_t *mission)
{
    Tf__Question question = question_of(TF__QUESTION__WHAT_BACKUP);
    question.backup = mission->command->backup->path;
    mission_ask(mission, question, PATIENCE_USUAL, keep_copies);
}

void plan_backup(mission_t *mission)
{
    if (mission->command->backup->path[0] == '/')
        mission_hold(mission, ask_for_copies);
    else
        plan_route(mission); // to be refused
}

// ---- restore. Values stay in the region that dropped them, and their objects may not have.

static Tf__Restore *restore_of(const mission_t *mission)
{
    return mission->command->restore;
}

static void forget_values(mission_t *mission)
{
    if (!mission_check_rest(mission))
        return;
    json_int_t objects = 0;
    vector_each (party, &mission->parties) {
        json_t *result = party_json(party);
        objects += member_integer(result, "objects");
        json_decref(result);
    }
    buffer_append_json(&mission->result, json_pack("{sI}", "objects", objects));
    restore_of(mission)->values = (ProtobufCBinaryData){0};
    restore_of(mission)->only_forgets = true;
    Tf__Question question = mission_command(mission);
    question.session = mix(mission->session) | 1;
    mission_ask(mission, question, PATIENCE_USUAL, mission_end);
}

static void hand_out_values(mission_t *mission)
{
    ProtobufCBinaryData *values = &restore_of(mission)->values;
    size_t size = 0;
    vector_each (party, &mission->parties)
        size += party->result.count;
    *values = (ProtobufCBinaryData){0, arena_take(&mission->arena, size)};
    vector_each (party, &mission->parties)
        if (party->result.count) {
            memcpy(values->data + values->len, party->result.items, party->result.count);
            values->len += party->result.count;
        }
    mission_ask(mission, mission_command(mission), PATIENCE_LONG, forget_values);
}

static void gather_values(mission_t *mission)
{
    Tf__Question question = question_of(TF__QUESTION__WHAT_DROPPED_VALUES);
    question.dropped_values = restore_of(mission);
    mission_ask(mission, question, PATIENCE_USUAL, hand_out_values);
}

void plan_restore(mission_t *mission)
{
    mission_hold(mission, gather_values);
}
