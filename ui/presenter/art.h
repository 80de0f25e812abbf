// Gets the scenery, images, font, sounds and music that a client's view needs, from the cache or
// the server.
#pragma once

#include "ui/presenter/platform.h"
#include "ui/scenery/scenery.h"
#include "ui/scenery/texture.h"
#include "ui/screen/screen.h"

typedef struct client_art client_art_t;

// Borrows both. The platform must outlive it; the client may be closed just before it.
client_art_t *art_new(const platform_t *platform, tf_client_t *client);
void art_destroy(client_art_t **art);

// Follows the view, for a few milliseconds at most. Returns whether there is more to do at once.
bool art_advance(client_art_t *art);

// ---- What comes from the client and the platform. An asset that is not wanted any more is
// ignored.

// `file` has been checked against the hash, and is NULL if the cache lacks it.
void art_take_cached(client_art_t *art, const uint8_t *hash, const bytes_t *file);
void art_take_download(client_art_t *art, const uint8_t *hash, bytes_t file);
void art_take_image(client_art_t *art, const uint8_t *hash, pixels_t pixels);

// For an asset that could not be downloaded or decoded. Play goes on without it.
void art_give_up(client_art_t *art, const uint8_t *hash, const char *cause);
void art_note_bad_sound(client_art_t *art, const char *cause);

// Text has changed its looks; or else `failure` says why not.
void art_take_font(client_art_t *art, const char *failure);

// ---- Using it

// Why something has had to be left out since the last call, or NULL. Borrowed until the next call.
const char *art_pop_failure(client_art_t *art);

// Grows whenever the same draw commands would be painted differently.
uint64_t art_revision(const client_art_t *art);

// Fills in the frame's `cell`, `loading` and `progress`.
void art_describe(const client_art_t *art, frame_t *frame);

// Borrowed until the next art_advance; NULL if there is none.
scenery_t *art_scenery(const client_art_t *art);
const texture_t *art_image(const client_art_t *art, const uint8_t *hash);

// Plays one of the game's sounds, by its name.
void art_play(const client_art_t *art, const char *sound, double volume, double pan);
