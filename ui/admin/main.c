// tickfield admin: sends one Command to a running server, and prints its result.
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/log.h"
#include "ui/admin/request.h"
#include "ui/admin/show.h"
#include "ui/admin/verbs.h"

static bool is_denial(const problem_t *problem)
{
    return strstr(problem->text, strerror(EACCES)) || strstr(problem->text, strerror(EROFS));
}

// Root is otherwise puzzled to be denied a place that it can write.
static void explain_backup(const char *data, problem_t *problem)
{
    struct stat folder;
    if (stat(data, &folder) == 0 && folder.st_uid != geteuid())
        problem_set(problem,
                    "%s; the server writes a backup as its own user, so name a place in %s",
                    problem->text, data);
}

int main(int argc, char **argv)
{
    if (argc == 2 && strcmp(argv[1], "--list-verbs") == 0) {
        verbs_list();
        return EXIT_SUCCESS;
    }
    const char *data = "", *time = NULL, *region = "";
    bool as_json = false;
    int64_t timeout = 0;
    const option_t options[] = {
        {"data", "DIR", "The server's data folder", .text = &data},
        {"for", "TIME", "How long a ban or a mute lasts: 90s, 30m, 12h or 7d", .text = &time},
        {"region", "NAME", "Ask this region alone, and not the whole world", .text = &region},
        {"json", NULL, "Print every result as JSON", .flag = &as_json},
        {"timeout", "SECONDS", "Stop waiting after this long", .number = &timeout, .least = 1,
         .most = INT32_MAX},
    };
    buffer_t help = {0};
    buffer_format(&help, "Inspects and controls a running server. It exits with 0 once the effect "
                         "is on disk.\vVerbs:\n");
    verbs_describe(&help);
    const usage_t usage = {.name = "tickfield admin",
                           .arguments = "--data DIR VERB [ARGUMENT...]",
                           .help = (const char *)help.items,
                           .least = 1,
                           .most = SIZE_MAX,
                           .options = options,
                           .option_count = COUNT_OF(options)};
    words_t words = options_parse(&usage, argc, argv);
    arena_t arena = {0};
    Tf__Command *command = verbs_parse(&usage, &words, time, &arena);
    if (!*data)
        options_misused(&usage, "expected --data DIR");
    command->region = (char *)region;

    problem_t problem;
    char *result = request_run(data, command, timeout, &problem);
    if (!result && command->verb_case == TF__COMMAND__VERB_BACKUP && is_denial(&problem))
        explain_backup(data, &problem);
    if (result && as_json)
        puts(*result ? result : "{}");
    else if (result)
        show_result(command->verb_case, result);
    bool done = result && log_flush_result(&problem);
    free(result);
    arena_free(&arena);
    vector_free(&words);
    vector_free(&help);
    return done ? EXIT_SUCCESS : log_failure(&problem);
}
