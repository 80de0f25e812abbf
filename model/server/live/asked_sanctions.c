#include "model/server/live/asked_sanctions.h"

#include "base/text.h"
#include "model/command/command.h"
#include "model/command/limits.h"
#include "model/world/moderation.h"

#define LONGEST_MUTE ((int64_t)LIMIT_SANCTION_DAYS * SECONDS_PER_DAY)

// A refusal, as of a kick for a player who has just quit, leaves nothing to do.
static void submit(call_t call, Tf__Command__VerbCase verb, Tf__Sanction body)
{
    Tf__Command command = TF__COMMAND__INIT;
    command.verb_case = verb;
    command.kick = &body;
    problem_t ignored;
    call.command = &command;
    call.refusal = &ignored;
    command_submit(&call);
    vector_free(&call.json);
}

// One line, cut between two characters. The caller frees it.
static char *fit_reason(const char *reason)
{
    size_t size = strnlen(reason, LIMIT_REASON_SIZE);
    while (size && ((uint8_t)reason[size] & 0xc0) == 0x80)
        size--;
    return text_clean(reason, size, false);
}

static void carry_out(const command_env_t *env, const asked_sanction_t *asked)
{
    const world_t *world = env->realm->world;
    const tf_object *player = world_object(world, asked->player);
    const tf_object *asker = world_object(world, asked->asker);
    if (!player)
        return;
    tf_about by = asker ? world_describe(world, asker) : (tf_about){.kind = "the game"};
    call_t call = {.env = env, .role = ROLE_ADMIN, .asker = by.name ? by.name : by.kind};
    Tf__Sanction body = TF__SANCTION__INIT;
    body.name = (char *)world_describe(world, player).name;
    if (asked->mutes) {
        Tf__Sanction mute = body;
        mute.seconds = asked->seconds > LONGEST_MUTE ? 0 : (uint64_t)asked->seconds;
        submit(call, asked->seconds ? TF__COMMAND__VERB_MUTE : TF__COMMAND__VERB_UNMUTE, mute);
    }
    if (asked->kicks) {
        body.reason = fit_reason(asked->reason ? asked->reason : "");
        submit(call, TF__COMMAND__VERB_KICK, body);
        free(body.reason);
    }
}

void asked_sanctions_submit(const command_env_t *env)
{
    const asked_sanction_t *asked;
    for (size_t i = 0; (asked = world_asked_sanction(env->realm->world, i)); i++)
        carry_out(env, asked);
}
