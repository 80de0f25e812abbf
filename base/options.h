// Command lines, described by a table and parsed by argp.
#pragma once

#include <stdbool.h>

#include "base/vector.h"

enum { EXIT_MISUSED = 2 };

// Borrowed from argv. The caller frees the vector.
typedef VECTOR(const char *) words_t;

// Exactly one of flag, text, number and list is set. It keeps its value if the option is absent.
typedef struct {
    const char *name;     // without the dashes
    const char *argument; // its name in the help; NULL for a flag
    const char *help;     // NULL hides an option that only the programs give each other
    char letter;
    bool *flag;
    const char **text;
    int64_t *number, least, most;
    words_t *list; // for an option that may be repeated
} option_t;

typedef struct {
    const char *name;      // as users type it: "tickfield run"
    const char *arguments; // "GAME"
    const char *help;      // text after a \v is printed below the options
    size_t least, most;    // how many arguments it takes
    const option_t *options;
    size_t option_count;
} usage_t;

// Returns the arguments that are not options; argv[0] is skipped. Exits with 0 after --help,
// and with EXIT_MISUSED after one message on misuse.
//
// Given --list-options alone, it prints the table for other programs and exits with 0. Each line is
// an option's name, letter, argument and help, separated by tabs, with "-" for one that is not set.
words_t options_parse(const usage_t *usage, int argc, char **argv);

// For misuse that the table cannot express.
__attribute__((format(printf, 2, 3))) _Noreturn void options_misused(const usage_t *usage,
                                                                     const char *format, ...);
