// tickfield-model: hands each verb to the part of the model that does it.
#include <stdio.h>
#include <string.h>

#include "base/log.h"
#include "base/options.h"
#include "model/game/names.h"
#include "model/headless/verbs.h"
#include "model/history/why/why.h"
#include "model/import/import.h"
#include "model/server/live/serve.h"
#include "model/server/replay_server.h"
#include "model/tiled/map_main.h"

typedef struct {
    const char *name;
    int (*main)(int argc, char **argv);
    const char *help;
} model_verb_t;

static int replay(int argc, char **argv)
{
    return replay_main(argc, argv, replay_server_run);
}

static const model_verb_t verbs[] = {
    {"serve", serve_main, "Run a saved world for gateways"},
    {"replay", replay, "Verify, show or branch a world's history"},
    {"why", why_main, "Tell what changed an object, and who"},
    {"run", run_main, "Run a game with no window, at full speed"},
    {"sweep", sweep_main, "Run a game over settings and seeds, into one CSV"},
    {"check", check_main, "Test a game for precedence and hidden state"},
    {"test", test_main, "Run a game's own Lua tests"},
    {"regions", regions_main, "List the regions that a game names"},
    {"map", map_main, "Load a Tiled map"},
    {"import", import_main, "Copy Tiled maps into a new game"},
};

static int print_help(FILE *out, int status)
{
    fputs("Usage: tickfield-model VERB [ARGUMENT...]\n"
          "The process that holds a world. The tickfield command starts it.\n\n",
          out);
    for (size_t i = 0; i < COUNT_OF(verbs); i++)
        fprintf(out, "  %-8s %s\n", verbs[i].name, verbs[i].help);
    fputs("\n'tickfield-model VERB --help' tells more.\n", out);
    return status;
}

int main(int argc, char **argv)
{
    if (argc < 2)
        return print_help(stderr, EXIT_MISUSED);
    if (strcmp(argv[1], "--help") == 0)
        return print_help(stdout, EXIT_SUCCESS);
    problem_t problem;
    int verb = names_require(NAMES(verbs, COUNT_OF(verbs)), "verb", argv[1], &problem);
    if (verb >= 0)
        return verbs[verb].main(argc - 1, argv + 1);
    log_line("tickfield-model: %s", problem.text);
    return EXIT_MISUSED;
}
