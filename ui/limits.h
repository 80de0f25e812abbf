// The limits that the window and the page set for themselves. docs/limits.md lists them.
#pragma once

enum {
    LIMIT_CHAT_LOG = 500,            // lines; older ones are forgotten
    LIMIT_NOTICES = 5,               // on show at once; the oldest gives way
    LIMIT_CAPTIONS = 512,            // objects with a name, label or bubble in one frame
    LIMIT_SHOWN_EFFECTS = 256,       // at once; the oldest ends early
    LIMIT_SHOWN_GAUGES = 32,         // in one panel; more are left out, as with the next three
    LIMIT_SHOWN_ROWS = 256,          // in a card
    LIMIT_HUD_LINES = 24,            // of a HUD's text, and of its rows
    LIMIT_SHOWN_COLUMNS = 16,        // of a row, or after a choice
    LIMIT_CACHE_SIZE = 512 << 20,    // of art on disk; what was used longest ago goes first
    LIMIT_SPRITE_PIXELS = 128 << 20, // in all of a game's sprite images
    LIMIT_SOUND_SECONDS = 300,       // of one sound
    LIMIT_SOUND_MEMORY = 256 << 20,  // of all, decoded
    LIMIT_VOICES = 32,               // sounds that play at once
};
