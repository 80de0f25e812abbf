#include "ui/admin/request.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/net/endpoint.h"
#include "base/region_names.h"
#include "base/text.h"
#include "schema/limits.h"
#include "tickfield-client.h"

// How long a model may be absent: one that died before we came, and one that had the Command.
#define FIRST_ABSENCE (2 * SECOND)
#define LATER_ABSENCE (15 * SECOND)
#define QUIET_WAIT (2 * SECOND)

enum { POLL_MILLISECONDS = 100 };

typedef struct {
    bool takes_time; // even when all is well
    bool is_answered;
    char *result;
    problem_t *problem;
} admin_answer_t;

static void take_answer(void *context, uint64_t number, const char *refusal, const char *json)
{
    (void)number;
    admin_answer_t *answer = context;
    answer->is_answered = true;
    if (refusal)
        problem_set(answer->problem, "%s", refusal);
    else
        answer->result = text_copy(json);
}

// A model that has crashed leaves its socket, and may be about to start again.
static bool has_socket(const char *data, problem_t *problem)
{
    struct stat status;
    char *path = text_format("%s/run/%s", data, ENDPOINT_ADMIN);
    int error = stat(path, &status) == 0 ? 0 : errno;
    free(path);
    return !error || problem_set(problem, "%s: %s", data,
                                 error == ENOENT ? "no server is running on this data folder"
                                                 : strerror(error));
}

static bool give_up(const tf_client_t *client, const char *data, const char *cause,
                    problem_t *problem)
{
    return problem_set(
        problem, "%s: %s%s", data, cause,
        tf_client_figures(client).welcomes ? "; the Command may or may not take effect" : "");
}

static bool wait_for(const admin_answer_t *answer, tf_hub_t *hub, const tf_client_t *client,
                     const char *data, int64_t seconds)
{
    int64_t start = clock_now(), seen_at = start;
    for (bool has_explained = false;;) {
        tf_hub_poll(hub, POLL_MILLISECONDS);
        if (answer->is_answered)
            return true;
        int64_t now = clock_now();
        tf_state_t state = tf_client_state(client);
        if (state == TF_REFUSED)
            return problem_set(answer->problem, "%s", tf_client_reason(client));
        if (seconds && now - start > seconds * SECOND)
            return give_up(client, data, "the server did not answer in time", answer->problem);
        if (state == TF_PLAYING || state == TF_PAUSED)
            seen_at = now;
        if (now - seen_at > (tf_client_figures(client).welcomes ? LATER_ABSENCE : FIRST_ABSENCE)) {
            if (!endpoint_is_live(data, ENDPOINT_ADMIN))
                return give_up(client, data, "no server is running on this data folder",
                               answer->problem);
            seen_at = now;
        }
        bool is_held_up = *tf_client_reason(client) && !(answer->takes_time && state == TF_PAUSED);
        if (!has_explained && is_held_up && now - start > QUIET_WAIT) {
            log_line("waiting: %s", tf_client_reason(client));
            has_explained = true;
        }
    }
}

static char *ask(const char *data, const Tf__Command *command, int64_t seconds, problem_t *problem)
{
    if (!has_socket(data, problem))
        return NULL;
    admin_answer_t answer = {.takes_time = command->verb_case == TF__COMMAND__VERB_STEP ||
                                           command->verb_case == TF__COMMAND__VERB_BACKUP,
                             .problem = problem};
    tf_hub_t *hub = tf_hub_new();
    tf_login_t login = {
        .address = data, .admin = true, .callbacks = {.context = &answer, .answer = take_answer}};
    tf_client_t *client = tf_client_open(hub, &login);
    if (tf_client_send(client, command) || tf_client_state(client) == TF_REFUSED)
        wait_for(&answer, hub, client, data, seconds);
    else
        problem_set(problem, "the Command is over the limit of %d KiB", LIMIT_FRAME_SIZE >> 10);
    tf_hub_destroy(&hub);
    return answer.result;
}

// A region on this machine is asked directly, which works while the default one is down or busy.
char *request_run(const char *data, const Tf__Command *command, int64_t seconds, problem_t *problem)
{
    char *folder = text_format("%s/" REGIONS_FOLDER "/%s", data, command->region);
    bool is_near = *command->region && !strpbrk(command->region, "./") &&
                   endpoint_is_live(folder, ENDPOINT_ADMIN);
    char *result = ask(is_near ? folder : data, command, seconds, problem);
    free(folder);
    return result;
}
