#include "model/server/missions/respondent.h"

#include "base/clock.h"
#include "model/command/command.h"
#include "model/command/dropped_report.h"
#include "model/save/backup.h"
#include "model/world/border.h"
#include "schema/codec.h"

// A hold ends by itself, so that the world goes on if the default region dies.
#define HOLD_TIME (5 * SECOND)
#define MEMORY_TIME (10 * SECOND) // of a response that is no longer asked for
#define TIME_PER_BYTE 1000        // nanoseconds for which a large Finding may be on its way

typedef enum { AWAITS_STEPS, AWAITS_BACKUP, AWAITS_DISK, SENT } response_stage_t;

struct response {
    Tf__Finding finding; // but for its refusal and its result
    problem_t refusal;
    buffer_t result;
    response_stage_t stage;
    uint64_t commit; // that it awaits
    bool is_status;
    int64_t asked_at, sent_at;
};

Tf__Finding finding_for(const Tf__Question *question)
{
    Tf__Finding finding = TF__FINDING__INIT;
    finding.mission = question->mission;
    finding.round = question->round;
    return finding;
}

// ---- Holding

static void release(respondent_t *respondent)
{
    respondent->held_by = 0;
    if (respondent->backup)
        backup_discard(respondent->backup);
    free(respondent->backup);
    respondent->backup = NULL;
}

static void prolong_hold(respondent_t *respondent, const Tf__Question *question)
{
    if (respondent->held_by == question->mission)
        respondent->held_until = clock_now() + HOLD_TIME;
}

static bool is_status(const Tf__Question *question)
{
    return question->what_case == TF__QUESTION__WHAT_COMMAND &&
           question->command->verb_case == TF__COMMAND__VERB_STATUS;
}

// It is then asked again, and the mission gives up if the doubt lasts.
static bool must_wait_for_verdict(const respondent_t *respondent, const Tf__Question *question)
{
    Tf__Question__WhatCase what = question->what_case;
    return respondent->proposal->doubt && !is_status(question) &&
           (what == TF__QUESTION__WHAT_COMMAND || what == TF__QUESTION__WHAT_HOLD ||
            what == TF__QUESTION__WHAT_RELOADED);
}

static bool must_wait_for_release(const respondent_t *respondent, const Tf__Question *question)
{
    return respondent->held_by && respondent->held_by != question->mission &&
           question->what_case == TF__QUESTION__WHAT_COMMAND && !is_status(question);
}

// ---- Answering

static void submit(server_t *server, response_t *response, const Tf__Command *command,
                   uint64_t session)
{
    call_t call = {.env = &server->env,
                   .command = command,
                   .role = ROLE_ADMIN,
                   .admin_session = session,
                   .refusal = &(problem_t){""}};
    if (!command_submit(&call))
        response->refusal = *call.refusal;
    else if (command->verb_case == TF__COMMAND__VERB_STEP)
        response->stage = AWAITS_STEPS;
    else if (command->verb_case == TF__COMMAND__VERB_BACKUP)
        response->stage = AWAITS_BACKUP;
    response->result = call.json;
}

static void begin_backup(respondent_t *respondent, response_t *response, const char *path)
{
    server_t *server = respondent->server;
    free(respondent->backup);
    respondent->backup = backup_place(path, world_region(server->realm.world));
    if (server_back_up(server, path, true, &response->refusal))
        response->stage = AWAITS_BACKUP;
}

static void keep_backup(respondent_t *respondent, response_t *response)
{
    if (!respondent->backup)
        problem_set(&response->refusal, "it has lost its copy");
    else if (backup_keep(respondent->backup, &response->refusal))
        buffer_append_json(&response->result, text_to_json(respondent->backup));
}

static void act(respondent_t *respondent, response_t *response, const Tf__Question *question)
{
    server_t *server = respondent->server;
    problem_t *refusal = &response->refusal;
    switch (question->what_case) {
    case TF__QUESTION__WHAT_COMMAND:
        submit(server, response, question->command, question->session);
        break;
    case TF__QUESTION__WHAT_HOLD:
        respondent->held_by = question->mission;
        break;
    case TF__QUESTION__WHAT_RELEASE:
        if (respondent->held_by == question->mission)
            release(respondent);
        break;
    case TF__QUESTION__WHAT_BACKUP:
        begin_backup(respondent, response, question->backup);
        break;
    case TF__QUESTION__WHAT_KEEP_BACKUP:
        keep_backup(respondent, response);
        break;
    case TF__QUESTION__WHAT_DROPPED_VALUES:
        dropped_copy_values(&server->realm.dropped, server->realm.world, question->dropped_values,
                            &response->result);
        break;
    case TF__QUESTION__WHAT_OFFER:
        reloader_match(respondent->proposal->reloader, codec_bytes(question->offer), refusal);
        break;
    case TF__QUESTION__WHAT_PREPARE:
        proposal_prepare(respondent->proposal, codec_bytes(question->prepare), refusal);
        break;
    case TF__QUESTION__WHAT_RELOADED:
        buffer_append_json(&response->result, dropped_news(&server->realm, server->env.data));
        break;
    default:
        break;
    }
}

static void complete(const respondent_t *respondent, response_t *response)
{
    server_t *server = respondent->server;
    response->finding.traffic = ledger_traffic(&server->realm.ledger);
    vector_each (partner, &server->realm.ledger.partners)
        response->finding.owed += partner_owed(*partner);
    response->stage = AWAITS_DISK;
    response->commit = recorder_present(server->recorder);
    if (!*server->disk_problem.text)
        recorder_commit(server->recorder, COMMIT_NOW);
}

static void send_response(const respondent_t *respondent, response_t *response)
{
    command_clean_refusal(&response->refusal);
    Tf__Finding finding = response->finding;
    finding.refusal = response->refusal.text;
    finding.result = codec_binary(buffer_bytes(&response->result));
    respondent->send(respondent->context, &finding);
    response->stage = SENT;
    response->sent_at = clock_now();
}

static void send_sign_of_life(const respondent_t *respondent, const Tf__Question *question)
{
    Tf__Finding finding = finding_for(question);
    finding.is_pending = true;
    respondent->send(respondent->context, &finding);
}

static response_t *response_to(respondent_t *respondent, uint64_t mission)
{
    vector_each (response, &respondent->responses)
        if ((*response)->finding.mission == mission)
            return *response;
    response_t *response = memory_new(1, sizeof *response);
    response->finding.mission = mission;
    response->stage = SENT;
    vector_push(&respondent->responses, response);
    return response;
}

static void answer(respondent_t *respondent, const Tf__Question *question)
{
    response_t *response = response_to(respondent, question->mission);
    if (question->round > response->finding.round && !must_wait_for_release(respondent, question)) {
        vector_free(&response->result);
        *response = (response_t){.finding = finding_for(question),
                                 .stage = AWAITS_DISK,
                                 .is_status = is_status(question)};
        act(respondent, response, question);
        if (response->stage == AWAITS_DISK)
            complete(respondent, response);
    } else if (question->round != response->finding.round || response->stage != SENT) {
        send_sign_of_life(respondent, question);
    } else if (clock_now() - response->sent_at >= (int64_t)response->result.count * TIME_PER_BYTE) {
        send_response(respondent, response);
    }
    response->asked_at = clock_now();
}

void respondent_take(respondent_t *respondent, const Tf__Question *question)
{
    if (question->what_case != TF__QUESTION__WHAT__NOT_SET &&
        !must_wait_for_verdict(respondent, question))
        answer(respondent, question);
    prolong_hold(respondent, question);
}

// The response shows more than the disk has, and it may never take the rest.
static void pass_over_disk(server_t *server, response_t *response)
{
    vector_free(&response->result);
    if (response->is_status)
        buffer_append_json(&response->result, server->env.status(server));
    else
        response->refusal = server->disk_problem;
}

static void advance(const respondent_t *respondent, response_t *response)
{
    server_t *server = respondent->server;
    const writer_progress_t *progress = &server->recorder->progress;
    bool is_stuck = *server->disk_problem.text;
    if (response->stage == AWAITS_STEPS && (!server_is_stepping(server) || is_stuck)) {
        if (server->env.controls->halted)
            problem_set(&response->refusal, STEP_FAILURE);
        else if (is_stuck)
            response->refusal = server->disk_problem;
        complete(respondent, response);
    }
    if (response->stage == AWAITS_BACKUP && !progress->backing_up) {
        response->refusal = progress->backup_failure;
        complete(respondent, response);
    }
    if (response->stage != AWAITS_DISK)
        return;
    bool is_durable = response->commit <= progress->durable.number;
    if (!is_durable && is_stuck)
        pass_over_disk(server, response);
    if (is_durable || is_stuck)
        send_response(respondent, response);
}

static void response_free(response_t *response)
{
    vector_free(&response->result);
    free(response);
}

void respondent_attend(respondent_t *respondent, int64_t now)
{
    for (size_t i = respondent->responses.count; i--;) {
        response_t *response = respondent->responses.items[i];
        advance(respondent, response);
        if (response->stage == SENT && now - response->asked_at > MEMORY_TIME) {
            response_free(response);
            vector_swap_remove(&respondent->responses, i);
        }
    }
    if (respondent->proposal->doubt) // the mission still needs it after the verdict
        respondent->held_until = now + HOLD_TIME;
    if (respondent->held_by && now > respondent->held_until)
        release(respondent);
}

void respondent_free(respondent_t *respondent)
{
    release(respondent);
    vector_each (response, &respondent->responses)
        response_free(*response);
    vector_free(&respondent->responses);
}
