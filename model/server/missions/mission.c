#include "model/server/missions/mission.h"

#include <sodium.h>

#include "base/clock.h"
#include "base/problem_format.h"
#include "base/text.h"
#include "model/world/border.h"
#include "schema/codec.h"

#define ASKING_PERIOD (200 * MILLISECOND)
#define LANDING_PERIOD (10 * MILLISECOND) // between looks at parcels that are in flight
#define LANDING_TIME (30 * SECOND)

mission_t *mission_new(mission_desk_t *desk, uint64_t session, const Tf__Command *command,
                       mission_stage_fn *first)
{
    mission_t *mission = memory_new(1, sizeof *mission);
    *mission = (mission_t){
        .desk = desk, .session = session, .question = TF__QUESTION__INIT, .next = first};
    randombytes_buf(&mission->question.mission, sizeof mission->question.mission);
    mission->question.mission |= 1;
    mission->command = codec_copy(&command->base, &mission->arena);
    const char *name = DEFAULT_REGION;
    for (size_t i = 1; name; name = world_region_at(desk->server->realm.world, i++))
        vector_push(&mission->parties, (party_t){.name = arena_text(&mission->arena, name),
                                                 .is_asked = true,
                                                 .has_answered = true});
    return mission;
}

static void forget_finding(party_t *party)
{
    free(party->refusal);
    party->refusal = NULL;
    vector_free(&party->result);
}

void mission_destroy(mission_t **mission)
{
    mission_t *self = *mission;
    vector_each (party, &self->parties)
        forget_finding(party);
    vector_free(&self->parties);
    vector_free(&self->result);
    edition_release(&self->edition);
    arena_free(&self->arena);
    free(self);
    *mission = NULL;
}

party_t *mission_party(const mission_t *mission, const char *name)
{
    vector_each (party, &mission->parties)
        if (strcmp(party->name, name) == 0)
            return party;
    return NULL;
}

void mission_ask_only(mission_t *mission, const party_t *party)
{
    vector_each (each, &mission->parties)
        each->is_asked = each == party;
}

json_t *party_json(const party_t *party)
{
    return party->result.count ? json_loadb((const char *)party->result.items, party->result.count,
                                            JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL)
                               : NULL;
}

// ---- Rounds

Tf__Question question_of(Tf__Question__WhatCase what)
{
    static const Tf__Empty empty = TF__EMPTY__INIT;
    Tf__Question question = TF__QUESTION__INIT;
    question.what_case = what;
    question.presence = (Tf__Empty *)&empty; // they all share one pointer
    return question;
}

Tf__Question mission_command(const mission_t *mission)
{
    Tf__Question question = question_of(TF__QUESTION__WHAT_COMMAND);
    question.session = mission->session;
    question.command = (Tf__Command *)mission->command;
    return question;
}

void mission_try(mission_t *mission, Tf__Question question, mission_patience_t patience,
                 mission_stage_fn *next)
{
    question.mission = mission->question.mission;
    question.round = mission->question.round + 1;
    mission->question = question;
    mission->patience = patience;
    mission->takes_refusals = true;
    mission_wait(mission, 0, next);
    vector_each (party, &mission->parties) {
        forget_finding(party);
        party->has_answered = !party->is_asked;
        party->is_silent = false;
        party->silence = 0;
    }
}

void mission_ask(mission_t *mission, Tf__Question question, mission_patience_t patience,
                 mission_stage_fn *next)
{
    mission_try(mission, question, patience, next);
    mission->takes_refusals = false;
}

void mission_wait(mission_t *mission, int64_t time, mission_stage_fn *next)
{
    mission->next = next;
    mission->asks_at = clock_now() + time;
    mission->starts_at = mission->asks_at;
}

void mission_take_finding(mission_t *mission, const char *from, const Tf__Finding *finding)
{
    party_t *party = mission_party(mission, from);
    if (!party || party->has_answered || finding->round != mission->question.round)
        return;
    party->silence = 0;
    if (finding->is_pending)
        return;
    party->has_answered = true;
    party->refusal = *finding->refusal ? text_copy(finding->refusal) : NULL;
    if (finding->result.len) {
        buffer_append(&party->result, finding->result.data, finding->result.len);
        buffer_format(&party->result, "%s", ""); // ends it with a NUL
    }
    party->owed = finding->owed;
    party->traffic = finding->traffic;
}

// The default region comes last, so that the others work while it does.
static void put_question(const mission_t *mission)
{
    Tf__Question reminder = TF__QUESTION__INIT;
    reminder.mission = mission->question.mission;
    for (size_t i = mission->parties.count; i--;) {
        const party_t *party = &mission->parties.items[i];
        if (party->has_answered && mission->desk->held_by != mission)
            continue;
        const Tf__Question *question = party->has_answered ? &reminder : &mission->question;
        if (i)
            regions_ask(&mission->desk->server->regions, party->name, question);
        else
            respondent_take(mission->desk->respondent, question);
    }
}

static int64_t patience_with(const mission_t *mission, const party_t *party, bool is_connected)
{
    if (mission->patience == PATIENCE_BRIEF)
        return 1500 * MILLISECOND;
    if (!is_connected) // time enough for a supervisor to start its model
        return (party->is_new ? 5 : 3) * SECOND;
    return (mission->patience == PATIENCE_LONG ? 60 : 5) * SECOND;
}

// Time in which this thread was busy hardly counts: an answer may be waiting to be read.
static void count_silence(mission_t *mission, int64_t now)
{
    int64_t passed = now - mission->attended_at;
    mission->attended_at = now;
    for (size_t i = 1; i < mission->parties.count; i++) {
        party_t *party = &mission->parties.items[i];
        bool is_connected = regions_are_connected(&mission->desk->server->regions, party->name);
        party->silence += passed < 2 * ASKING_PERIOD ? passed : 2 * ASKING_PERIOD;
        if (party->has_answered || party->silence < patience_with(mission, party, is_connected))
            continue;
        party->has_answered = party->is_silent = true;
        party->refusal =
            text_format("region %s %s", party->name, is_connected ? "does not answer" : "is down");
    }
}

static bool is_round_complete(const mission_t *mission)
{
    vector_each (party, &mission->parties)
        if (!party->has_answered)
            return false;
    return true;
}

const party_t *mission_refuser(const mission_t *mission)
{
    vector_each (party, &mission->parties)
        if (party->refusal)
            return party;
    return NULL;
}

problem_t party_complaint(const mission_t *mission, const party_t *party)
{
    size_t asked = 0;
    vector_each (each, &mission->parties)
        asked += each->is_asked;
    problem_t complaint;
    problem_set(&complaint, "%s", party->refusal);
    if (asked > 1 && !party->is_silent)
        problem_at(&complaint, "region %s", party->name);
    return complaint;
}

int64_t mission_attend(mission_t *mission, int64_t now)
{
    count_silence(mission, now);
    while (!mission->is_over && is_round_complete(mission) && clock_now() >= mission->starts_at) {
        const party_t *refuser = mission->takes_refusals ? NULL : mission_refuser(mission);
        if (refuser)
            mission_fail(mission, "%s", party_complaint(mission, refuser).text);
        else
            mission->next(mission);
    }
    if (!mission->is_over && clock_now() >= mission->asks_at) {
        put_question(mission);
        mission->asks_at = clock_now() + ASKING_PERIOD;
    }
    return mission->asks_at;
}

// ---- Holding the world

static mission_stage_fn check_landing;

static void ask_to_hold(mission_t *mission)
{
    mission_ask(mission, question_of(TF__QUESTION__WHAT_HOLD), PATIENCE_USUAL, check_landing);
}

// The regions answer at different moments, so only two equal rounds show that all are at rest.
static void check_landing(mission_t *mission)
{
    const party_t *debtor = NULL;
    bool has_moved = false;
    vector_each (party, &mission->parties) {
        if (party->is_asked && party->owed)
            debtor = party;
        has_moved |= party->is_asked && party->traffic != party->traffic_at_rest;
        party->traffic_at_rest = party->traffic;
    }
    if (!debtor && !has_moved)
        mission->when_held(mission);
    else if (debtor && clock_now() - mission->held_at > LANDING_TIME)
        mission_fail(mission, "what region %s has sent does not land; the regions' logs tell why",
                     debtor->name);
    else
        mission_wait(mission, debtor ? LANDING_PERIOD : 0, ask_to_hold);
}

static void take_turn_to_hold(mission_t *mission)
{
    if (mission->desk->held_by && mission->desk->held_by != mission) {
        mission_wait(mission, LANDING_PERIOD, take_turn_to_hold);
        return;
    }
    mission->desk->held_by = mission;
    mission->held_at = clock_now();
    vector_each (party, &mission->parties)
        party->traffic_at_rest = UINT64_MAX;
    ask_to_hold(mission);
}

// A region that is down is found before any other has stopped for it.
void mission_hold(mission_t *mission, mission_stage_fn *next)
{
    mission->when_held = next;
    mission_ask(mission, question_of(TF__QUESTION__WHAT_PRESENCE), PATIENCE_USUAL,
                take_turn_to_hold);
}

bool mission_check_rest(mission_t *mission)
{
    vector_each (party, &mission->parties)
        if (party->is_asked && party->traffic != party->traffic_at_rest) {
            mission_fail(mission, "region %s did not stay paused, as after a restart; try again",
                         party->name);
            return false;
        }
    return true;
}

// ---- Ending

static void finish(mission_t *mission)
{
    if (mission->desk->held_by == mission)
        mission->desk->held_by = NULL;
    mission->is_over = true;
}

void mission_end(mission_t *mission)
{
    if (mission->desk->held_by != mission) {
        finish(mission);
        return;
    }
    mission->desk->is_undecided = false;
    mission_try(mission, question_of(TF__QUESTION__WHAT_RELEASE), PATIENCE_BRIEF, finish);
}

void mission_succeed(mission_t *mission, json_t *result)
{
    mission->result.count = 0;
    buffer_append_json(&mission->result, result);
    mission_end(mission);
}

void mission_fail(mission_t *mission, const char *format, ...)
{
    if (mission->is_done) {
        mission_end(mission);
        return;
    }
    PROBLEM_FROM_ARGUMENTS(&mission->refusal, format);
    vector_free(&mission->result);
    mission_end(mission);
}
