#include "model/server/reload/proposal.h"

#include <sodium.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/text.h"
#include "model/command/reloading.h"
#include "model/history/archive.h"

#define PROPOSAL_FILE_NAME "reload.db"
#define ASKING_PERIOD (50 * MILLISECOND)

static server_t *server_of(const proposal_t *proposal)
{
    return proposal->reloader->server;
}

// Takes the reference.
static void begin_doubt(proposal_t *proposal, edition_t *edition)
{
    edition_release(&proposal->edition);
    proposal->edition = edition;
    randombytes_buf(&proposal->doubt, sizeof proposal->doubt);
    proposal->doubt |= 1;
    proposal->reload_commit = 0;
}

bool proposal_open(proposal_t *proposal, reloader_t *reloader, bool allow_native,
                   problem_t *problem)
{
    const server_t *server = reloader->server;
    *proposal = (proposal_t){.reloader = reloader,
                             .path = text_format("%s/" PROPOSAL_FILE_NAME, server->env.data)};
    if (realm_is_default(&server->realm) || access(proposal->path, F_OK) != 0)
        return true;
    archive_t archive = {save_open(proposal->path, false, problem), reloader->latest, allow_native};
    uint64_t id;
    edition_t *edition = archive.save && save_last_edition(archive.save, &id, problem)
                             ? archive_load_edition(&archive, id, server->realm.edition, problem)
                             : NULL;
    save_close(&archive.save);
    if (!edition)
        return false;
    if (edition == server->realm.edition) {
        unlink(proposal->path);
        edition_release(&edition);
        return true;
    }
    log_line("a reload was under way; this region waits to hear whether the default one did it");
    begin_doubt(proposal, edition);
    return true;
}

void proposal_close(proposal_t *proposal)
{
    edition_release(&proposal->edition);
    free(proposal->path);
}

bool proposal_prepare(proposal_t *proposal, bytes_t record, problem_t *problem)
{
    reloader_t *reloader = proposal->reloader;
    realm_t *realm = &server_of(proposal)->realm;
    if (realm_is_default(realm))
        return true;
    if (!reloader_match(reloader, record, problem))
        return false;
    edition_t *edition = reloader->latest;
    if (edition->id == realm->edition->id) // it still ends a halt
        return reloader_apply(reloader, edition, 0, 0, NULL, problem);
    dropped_states_t dropped = {0};
    world_t *tried = reload_copy(&server_of(proposal)->env, edition, &dropped, problem);
    dropped_free(&dropped);
    if (!tried)
        return false;
    world_destroy(&tried);
    if (!archive_create_for_edition(proposal->path, edition, problem))
        return false;
    begin_doubt(proposal, edition_retain(edition));
    return true;
}

void proposal_take_verdict(proposal_t *proposal, const Tf__Verdict *verdict)
{
    if (!proposal->doubt || verdict->doubt != proposal->doubt)
        return;
    if (verdict->edition != proposal->edition->id) {
        unlink(proposal->path);
    } else if (reloader_apply(proposal->reloader, proposal->edition, 0, 0, NULL,
                              &(problem_t){""})) {
        proposal->reload_commit = recorder_present(server_of(proposal)->recorder);
    } else {                  // for want of memory or of a disk, which the log has said
        proposal->doubt += 2; // still odd, and verdicts that are on their way no longer match
        proposal->asks_at = clock_now() + 5 * SECOND;
        return;
    }
    edition_release(&proposal->edition);
    proposal->doubt = 0;
}

int64_t proposal_attend(proposal_t *proposal, int64_t now)
{
    server_t *server = server_of(proposal);
    if (proposal->reload_commit &&
        server->recorder->progress.durable.number >= proposal->reload_commit) {
        unlink(proposal->path);
        proposal->reload_commit = 0;
    }
    if (!proposal->doubt)
        return INT64_MAX;
    if (now >= proposal->asks_at) {
        Tf__Question question = TF__QUESTION__INIT;
        question.what_case = TF__QUESTION__WHAT_DOUBT;
        question.doubt = proposal->doubt;
        regions_ask(&server->regions, DEFAULT_REGION, &question);
        proposal->asks_at = now + ASKING_PERIOD;
    }
    return proposal->asks_at;
}
