// The limits of a served world.
#pragma once

enum { SECONDS_PER_DAY = 24 * 60 * 60 };

enum {
    LIMIT_PLAYERS = 100000,  // names that one world remembers
    LIMIT_REASON_SIZE = 200, // of a kick, a ban or a mute
    LIMIT_ADDRESS_BANS = 10000,
    LIMIT_SANCTION_DAYS = 36500, // of a ban or a mute that has an end
    LIMIT_GRACE_SECONDS = 5,     // before a dropped player quits; twice that after a restart
    LIMIT_BACKLOG = 1024,        // one player's Commands that wait for a tick
    LIMIT_REPLAY_SPEED = 1000,
    LIMIT_DISK_LAG_SECONDS = 3, // that a commit may wait before the world pauses

    // While so many parcels or bytes are owed to a region, the border to it is full.
    LIMIT_OWED_PARCELS = 100000,
    LIMIT_OWED_SIZE = 64 << 20,

    // State that reloads have dropped is kept so long, in the world's own time. Of reloads before
    // the last, at most so many names and bytes are kept.
    LIMIT_DROPPED_DAYS = 7,
    LIMIT_DROPPED_STATES = 256,
    LIMIT_DROPPED_SIZE = 64 << 20,
};
