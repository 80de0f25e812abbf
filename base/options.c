#include "base/options.h"

#include <argp.h>
#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

#include "base/log.h"

enum { FIRST_KEY = 256 }; // to argp, a lower key is the option's letter

typedef struct {
    const usage_t *usage;
    words_t arguments;
} options_parser_t;

void options_misused(const usage_t *usage, const char *format, ...)
{
    char cause[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    log_line("%s: %s; see '%s --help'", usage->name, cause, usage->name);
    _Exit(EXIT_MISUSED);
}

static int key_of(const usage_t *usage, size_t index)
{
    return usage->options[index].letter ? usage->options[index].letter : FIRST_KEY + (int)index;
}

static int64_t parse_number(const usage_t *usage, const option_t *option, const char *text)
{
    char *end;
    errno = 0;
    int64_t number = strtoll(text, &end, 10);
    if (errno || end == text || *end || number < option->least || number > option->most)
        options_misused(usage,
                        "--%s takes a whole number from %" PRId64 " to %" PRId64 ", not '%s'",
                        option->name, option->least, option->most, text);
    return number;
}

static void store(const usage_t *usage, const option_t *option, const char *text)
{
    if (option->flag)
        *option->flag = true;
    else if (option->text)
        *option->text = text;
    else if (option->list)
        vector_push(option->list, text);
    else
        *option->number = parse_number(usage, option, text);
}

static error_t take(int key, char *text, struct argp_state *state)
{
    options_parser_t *parser = state->input;
    if (key == ARGP_KEY_ARG) {
        vector_push(&parser->arguments, text);
        return 0;
    }
    for (size_t i = 0; i < parser->usage->option_count; i++)
        if (key == key_of(parser->usage, i)) {
            store(parser->usage, &parser->usage->options[i], text);
            return 0;
        }
    return ARGP_ERR_UNKNOWN;
}

static _Noreturn void list_options(const usage_t *usage)
{
    for (size_t i = 0; i < usage->option_count; i++) {
        const option_t *option = &usage->options[i];
        if (!option->help)
            continue;
        printf("%s\t%c\t%s\t%s\n", option->name, option->letter ? option->letter : '-',
               option->argument ? option->argument : "-", option->help);
    }
    _Exit(fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE);
}

words_t options_parse(const usage_t *usage, int argc, char **argv)
{
    // Handled outside argp, where it would make abbreviations such as --lis ambiguous.
    if (argc == 2 && strcmp(argv[1], "--list-options") == 0)
        list_options(usage);
    struct argp_option *table = memory_new(usage->option_count + 1, sizeof *table);
    for (size_t i = 0; i < usage->option_count; i++)
        table[i] = (struct argp_option){.name = usage->options[i].name,
                                        .key = key_of(usage, i),
                                        .arg = usage->options[i].argument,
                                        .flags = usage->options[i].help ? 0 : OPTION_HIDDEN,
                                        .doc = usage->options[i].help};
    struct argp argp = {
        .options = table, .parser = take, .args_doc = usage->arguments, .doc = usage->help};
    options_parser_t parser = {.usage = usage};
    argv[0] = (char *)usage->name;
    argp_err_exit_status = EXIT_MISUSED;
    argp_parse(&argp, argc, argv, 0, NULL, &parser);
    free(table);
    if (parser.arguments.count < usage->least)
        options_misused(usage, "expected %s", usage->arguments);
    if (parser.arguments.count > usage->most)
        options_misused(usage, "unexpected argument '%s'", parser.arguments.items[usage->most]);
    return parser.arguments;
}
