#include "model/server/missions/missions.h"

#include "base/clock.h"
#include "model/command/command.h"
#include "model/command/verbs/verb.h"
#include "model/server/missions/plans.h"
#include "model/world/border.h"
#include "schema/codec.h"

#define RETRY_PERIOD SECOND     // of a reload that waits for other regions
#define BRIEF_HOLD (2 * SECOND) // players are not told of a shorter one
#define LONG_DOUBT (10 * SECOND)

static void send_finding(void *context, const Tf__Finding *finding)
{
    missions_t *missions = context;
    server_t *server = missions->desk.server;
    if (realm_is_default(&server->realm))
        missions_take_finding(missions, DEFAULT_REGION, finding);
    else
        regions_answer(&server->regions, DEFAULT_REGION, finding);
}

static bool has_regions(const missions_t *missions)
{
    return world_has_regions(missions->desk.server->realm.world);
}

static void apply_hold(missions_t *missions)
{
    server_t *server = missions->desk.server;
    bool is_in_doubt = missions->proposal.doubt;
    server->is_held = server->admins.is_held = is_in_doubt || missions->respondent.held_by;
    if (!server->is_held || !missions->held_since)
        missions->held_since = server->is_held ? clock_now() : 0;
    int64_t time = server->is_held ? clock_now() - missions->held_since : 0;
    server->hold_reason = time < BRIEF_HOLD ? NULL
                          : is_in_doubt     ? "a reload waits for the default region"
                                            : "the host has paused the world for a moment";
    server->admins.refusal = is_in_doubt && time > LONG_DOUBT ? server->hold_reason : NULL;
    server->admins.has_regions = realm_is_default(&server->realm) && has_regions(missions);
    server->regions.exchange.is_open = !is_in_doubt;
}

bool missions_open(missions_t *missions, server_t *server, reloader_t *reloader, bool allow_native,
                   problem_t *problem)
{
    *missions =
        (missions_t){.desk = {server, reloader, .respondent = &missions->respondent},
                     .respondent = {server, &missions->proposal, missions, .send = send_finding}};
    bool done = proposal_open(&missions->proposal, reloader, allow_native, problem);
    apply_hold(missions);
    gateways_suspend(&server->gateways, server->is_held);
    return done;
}

void missions_free(missions_t *missions)
{
    vector_each (mission, &missions->running)
        mission_destroy(mission);
    vector_free(&missions->running);
    respondent_free(&missions->respondent);
    proposal_close(&missions->proposal);
}

// ---- Beginning missions

static mission_stage_fn *plan_for(const Tf__Command *command)
{
    static mission_stage_fn *const plans[VERB_NUMBERS] = {
        [TF__COMMAND__VERB_STATUS] = plan_status,   [TF__COMMAND__VERB_PLAYERS] = plan_players,
        [TF__COMMAND__VERB_BANS] = plan_bans,       [TF__COMMAND__VERB_DUMP] = plan_dump,
        [TF__COMMAND__VERB_PAUSE] = plan_pause,     [TF__COMMAND__VERB_STEP] = plan_step,
        [TF__COMMAND__VERB_RESUME] = plan_resume,   [TF__COMMAND__VERB_BACKUP] = plan_backup,
        [TF__COMMAND__VERB_RESTORE] = plan_restore, [TF__COMMAND__VERB_RELOAD] = plan_reload,
    };
    if (*command->region)
        return plan_one_region;
    size_t verb = command->verb_case;
    return verb < VERB_NUMBERS && plans[verb] ? plans[verb] : plan_route;
}

static mission_t *begin(missions_t *missions, uint64_t session, const Tf__Command *command,
                        mission_stage_fn *plan)
{
    mission_t *mission = mission_new(&missions->desk, session, command, plan);
    if (plan == plan_reload)
        mission->edition = edition_retain(missions->desk.reloader->latest);
    vector_push(&missions->running, mission);
    missions->has_findings = true;
    return mission;
}

// A game that does not load is refused by the default region alone.
static bool reload_needs_mission(const missions_t *missions)
{
    const game_t *game = missions->desk.reloader->latest->game;
    return game && (has_regions(missions) || game_rules(game)->region_count > 1);
}

static void refuse_partial_reload(mission_t *mission)
{
    mission_fail(mission,
                 "a reload is for all regions or none; ask the whole world, with no --region");
}

static void refuse_other_region(mission_t *mission)
{
    mission_fail(mission,
                 "this is the folder of region %s; ask region %s through the default region's",
                 world_region(mission->desk->server->realm.world), mission->command->region);
}

bool missions_take_command(missions_t *missions, uint64_t session, const Tf__Command *command)
{
    vector_each (mission, &missions->running)
        if ((*mission)->session == session && (*mission)->command->number == command->number)
            return true; // its admin has connected again
    const realm_t *realm = &missions->desk.server->realm;
    bool is_reload = command->verb_case == TF__COMMAND__VERB_RELOAD;
    bool is_own = strcmp(command->region, world_region(realm->world)) == 0;
    if (is_reload && (!realm_is_default(realm) || (*command->region && has_regions(missions))))
        return begin(missions, session, command, refuse_partial_reload);
    if (is_reload && (is_own || !*command->region)) {
        reloader_read(missions->desk.reloader);
        return reload_needs_mission(missions) && begin(missions, session, command, plan_reload);
    }
    if (!realm_is_default(realm))
        return *command->region && !is_own &&
               begin(missions, session, command, refuse_other_region);
    return !is_own && (*command->region || has_regions(missions)) &&
           begin(missions, session, command, plan_for(command));
}

void missions_reload(missions_t *missions)
{
    reloader_t *reloader = missions->desk.reloader;
    vector_each (mission, &missions->running)
        if ((*mission)->edition)
            return;
    if (!reload_needs_mission(missions)) {
        reloader_apply(reloader, reloader->latest, 0, 0, NULL, &(problem_t){""});
    } else if (clock_now() >= missions->retries_at) {
        Tf__Command command = TF__COMMAND__INIT;
        command.verb_case = TF__COMMAND__VERB_RELOAD;
        command.reload = &(Tf__Empty)TF__EMPTY__INIT;
        begin(missions, 0, &command, plan_reload);
    }
}

// ---- Running them

// A reload that is not decided yet, or not on disk, has no verdict.
static void give_verdict(const missions_t *missions, const char *region, uint64_t doubt)
{
    server_t *server = missions->desk.server;
    const recorder_t *recorder = server->recorder;
    if (missions->desk.is_undecided || recorder->edition != server->realm.edition->id ||
        recorder->progress.durable.number < recorder->snapshot.number)
        return;
    Tf__Verdict verdict = TF__VERDICT__INIT;
    verdict.doubt = doubt;
    verdict.edition = recorder->edition;
    Tf__Question question = question_of(TF__QUESTION__WHAT_VERDICT);
    question.verdict = &verdict;
    regions_ask(&server->regions, region, &question);
}

void missions_take_question(missions_t *missions, const char *from, const Tf__Question *question)
{
    if (realm_is_default(&missions->desk.server->realm)) {
        if (question->what_case == TF__QUESTION__WHAT_DOUBT)
            give_verdict(missions, from, question->doubt);
    } else if (question->what_case == TF__QUESTION__WHAT_VERDICT) {
        proposal_take_verdict(&missions->proposal, question->verdict);
    } else {
        respondent_take(&missions->respondent, question);
    }
    apply_hold(missions);
    if (missions->desk.server->is_held) // what waits is executed later, outside this frame
        gateways_suspend(&missions->desk.server->gateways, true);
}

void missions_answer_unfounded(reloader_t *reloader, const Tf__Question *question)
{
    if (question->what_case != TF__QUESTION__WHAT_OFFER)
        return;
    problem_t refusal = {""};
    reloader_match(reloader, codec_bytes(question->offer), &refusal);
    command_clean_refusal(&refusal);
    Tf__Finding finding = finding_for(question);
    finding.refusal = refusal.text;
    regions_answer(&reloader->server->regions, DEFAULT_REGION, &finding);
}

void missions_take_finding(missions_t *missions, const char *from, const Tf__Finding *finding)
{
    vector_each (mission, &missions->running)
        if ((*mission)->question.mission == finding->mission)
            mission_take_finding(*mission, from, finding);
    missions->has_findings |= !finding->is_pending;
}

static void conclude(missions_t *missions, mission_t *mission)
{
    reloader_t *reloader = missions->desk.reloader;
    if (mission->edition && *mission->refusal.text) {
        reloader_note_failure(reloader, mission->refusal.text);
        missions->retries_at = clock_now() + RETRY_PERIOD;
    }
    if (mission->is_final && mission->edition == reloader->latest)
        reloader->is_untried = false;
    command_clean_refusal(&mission->refusal);
    admins_answer(&missions->desk.server->admins, mission->session, mission->command->number,
                  mission->refusal.text,
                  mission->result.count ? (const char *)mission->result.items : "");
}

int64_t missions_attend(missions_t *missions)
{
    int64_t now = clock_now(), next = proposal_attend(&missions->proposal, now);
    missions->has_findings = false;
    for (size_t i = missions->running.count; i--;) {
        mission_t *mission = missions->running.items[i];
        int64_t needed_at = mission_attend(mission, now);
        next = needed_at < next ? needed_at : next;
        if (!mission->is_over)
            continue;
        conclude(missions, mission);
        mission_destroy(&mission);
        vector_swap_remove(&missions->running, i);
    }
    respondent_attend(&missions->respondent, now);
    apply_hold(missions);
    gateways_suspend(&missions->desk.server->gateways, missions->desk.server->is_held);
    return missions->has_findings ? now : next;
}
