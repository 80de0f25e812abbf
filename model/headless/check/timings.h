// Runs a game with regions under other timings, with slow borders and slow regions.
//
// Timing changes every later draw, so hashes tell nothing. A game is said to depend on it if it
// causes a script error, or if a fact that has come to rest without delays, and is the same with
// other seeds, never comes true.
#pragma once

#include "model/headless/check/random_players.h"
#include "model/headless/local_game.h"

typedef struct {
    const local_game_t *local; // loaded; its worlds are not used
    uint64_t ticks;
    const random_players_t *players;
    unsigned count;
} timings_t;

// If the game depends on timing, `failure` says how. Otherwise *compared is the number
// of facts that held under all.
bool timings_try(const timings_t *timings, buffer_t *failure, size_t *compared, problem_t *problem);
