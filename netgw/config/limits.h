// A gateway's own limits, beside those of schema/limits.h. docs/protocol.md lists them.
#pragma once

enum {
    LIMIT_UNPACKED_SIZE = 256 << 10, // of one frame from a client
    // A frame counts once, and once more for each LIMIT_FRAME_UNIT bytes.
    LIMIT_FRAMES_PER_SECOND = 400,
    LIMIT_FRAME_BURST = 2048,
    LIMIT_FRAME_UNIT = 512,
    // Sockets past --clients: for the page, and to be told that the server is full.
    LIMIT_SPARE_CONNECTIONS = 256,
    LIMIT_HTTP_HEAD_SIZE = 32 << 10, // a request's line and headers

    // What an address may have for each place of --per-address. A browser opens several sockets to
    // load the page, and closes them soon.
    LIMIT_SOCKETS_PER_PLACE = 4,
    LIMIT_ARRIVALS_PER_PLACE = 16,  // new sockets, in LIMIT_ARRIVAL_SECONDS
    LIMIT_REQUESTS_PER_PLACE = 128, // of HTTP, in the same time
    LIMIT_ARRIVAL_SECONDS = 30,
    LIMIT_REQUEST_UNIT = 16 << 10, // bytes of a response that count as another request

    // The defaults of --new-names, --wrong-passwords and --chat, and the time in which each
    // refills.
    LIMIT_NAMES_PER_PLACE = 2,
    LIMIT_NAME_SECONDS = 3600,
    LIMIT_WRONG_PASSWORDS = 40,
    LIMIT_PASSWORD_SECONDS = 600,
    LIMIT_CHAT_LINES = 15,
    LIMIT_CHAT_SECONDS = 10,
    LIMIT_WELCOMED_SECRETS = 1 << 16, // remembered, to be spared the limit on passwords

    // Lines that strangers can cause in the log, for each of two threads.
    LIMIT_LOG_LINES_PER_SECOND = 1,
    LIMIT_LOG_BURST = 20,

    LIMIT_MONITOR_CONNECTIONS = 32,
    LIMIT_LOCAL_BACKLOG = 16 << 20, // unsent to one local process, before its clients are behind
    LIMIT_ASSET_CACHE = 32 << 20,
    LIMIT_PARTS_ASKED = 16, // of the model, at one time
};
