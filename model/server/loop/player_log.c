#include "model/server/loop/player_log.h"

#include <inttypes.h>

#include "base/log.h"
#include "model/command/command.h"

static void log_sanction(const call_t *call, const Tf__Sanction *sanction)
{
    const account_t *account = call->account;
    buffer_t line = {0};
    buffer_format(&line, "%s %s %s", utc_format(call->calendar).text, command_name(call->command),
                  account && account->name ? account->name : sanction->name);
    if (account && account->address && *account->address)
        buffer_format(&line, " (last from %s)", account->address);
    if (call->asker)
        buffer_format(&line, " by %s", call->asker);
    if (sanction->seconds)
        buffer_format(&line, " for %" PRIu64 " s", sanction->seconds);
    if (*sanction->reason)
        buffer_format(&line, ": %s", sanction->reason);
    log_line("%s", (const char *)line.items);
    vector_free(&line);
}

void player_log_command(const call_t *call)
{
    // All verbs share one pointer.
    const ProtobufCMessageDescriptor *body = call->command->kick->base.descriptor;
    if (call->is_login)
        log_line("%s join %s from %s%s", utc_format(call->calendar).text, call->account->name,
                 call->command->join->address, call->has_new_name ? " (new name)" : "");
    else if (body == &tf__sanction__descriptor)
        log_sanction(call, call->command->kick);
    else if (body == &tf__grant__descriptor)
        log_line("%s %s %s: %s", utc_format(call->calendar).text, command_name(call->command),
                 call->account->name, call->command->grant->role);
}
