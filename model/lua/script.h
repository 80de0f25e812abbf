// A game's Lua: its declarations as plain data, and its functions as the callbacks of rules.h.
#pragma once

#include "model/files/files.h"
#include "model/world/rules.h"

typedef struct script script_t;

// What one call of tf.game or tf.kind, or one entry of the game's `fields`, said. The script owns
// it. Only the names and the functions have been checked.
typedef struct {
    const char *name;  // NULL for the game
    const char *where; // "game.lua:12"; for a field, that of tf.game
    tf_value table;    // without its functions, and for the game without `fields`
    bool has_turns;    // a gather or an update
} declaration_t;

typedef struct {
    declaration_t game;
    tf_value settings;           // a table of their values, or nil if the game declares none
    const declaration_t *fields; // in the order of their names; none if `fields` is missing
    size_t field_count;
    const declaration_t *kinds; // in the order of declaration; no name comes twice
    size_t kind_count;
} declarations_t;

// Runs game.lua, which must call tf.game once. `settings` are "key=value", and of two with one key
// the last counts. Neither they nor the files are used after the call.
script_t *script_load(files_t *files, const char *const *settings, size_t setting_count,
                      rules_version_t version, problem_t *problem);

// Destroy the worlds that use it first.
void script_destroy(script_t **script);

const declarations_t *script_declarations(const script_t *script);

// How its gather and update functions have been run so far.
typedef struct {
    uint64_t express, interpreted;
    uint64_t work; // of those that succeeded, in instructions; the express counts generously
} script_calls_t;

script_calls_t script_calls(const script_t *script);

// For a server, whose log no game may flood: see LIMIT_PRINTED_LINES.
void script_throttle_print(script_t *script);

// Where a turn is at this moment, or 0 between batches of turns. Any thread may ask. While Lua runs
// a turn, it is where the express last gave up.
uint32_t script_position(const script_t *script);

typedef struct {
    const char *file; // the script owns it
    int number;
} script_line_t;

script_line_t script_line_at(const script_t *script, uint32_t position);

// Call it once, when the rules are otherwise complete; `kinds` and `layouts` are the rules' own
// arrays, in any order, and all three are borrowed for the script's life. It matches them with
// the declarations by name, and sets every `context`, gather, update, migrate, setup and
// begin_tick. A C kind gets only its migrate. Several worlds may then use the rules, one at a time.
void script_bind(script_t *script, rules_t *rules, kind_t *kinds, layout_t *layouts);
