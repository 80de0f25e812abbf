// What clients download: sprites, sounds, music, a font and sceneries, each by its hash.
#pragma once

#include "base/arena.h"
#include "base/map.h"
#include "model/files/files.h"
#include "model/game/keys.h"
#include "model/tiled/tiled.h"
#include "schema/game.pb-c.h"

// Set `files` and `arena`, which are borrowed, and zero the rest.
typedef struct {
    files_t *files;
    arena_t *arena;
    VECTOR(Tf__Sprite *) sprites;
    VECTOR(Tf__Sound *) sounds, music;
    Tf__Theme *theme; // NULL if the game has none
    VECTOR(Tf__Asset *) assets;
    strings_t sprite_names, sound_names, music_names;
    map_t by_hash; // where each asset comes from
} art_t;

// Each takes the table of that name in tf.game, or nil.
bool art_read_sprites(art_t *art, tf_value sprites, problem_t *problem);
bool art_read_sounds(art_t *art, tf_value sounds, problem_t *problem);
bool art_read_music(art_t *art, tf_value music, problem_t *problem);
bool art_read_theme(art_t *art, const rules_t *rules, tf_value theme, problem_t *problem);

// Lets the rules look up the names of sprites and music.
void art_bind(const art_t *art, rules_t *rules);

// The name of the music that a map's property means: one of the game's, with or without a folder
// and an extension, or else a file beside the map or in the game's folder. NULL if there is none,
// since maps often name music that was never copied with them.
const char *art_find_music(art_t *art, const file_t *map, const char *text);

// "#RRGGBB"
bool art_is_color(const char *text);

// Whether the name is a declared sprite, a tile, a colour, "none" or empty.
bool art_has_sprite(const art_t *art, const char *name, problem_t *problem);

// Each returns the hash, for the manifest. The file or map is borrowed.
ProtobufCBinaryData art_add_file(art_t *art, const file_t *file);
ProtobufCBinaryData art_add_scenery(art_t *art, tiled_t *map);

// `data` is NULL if there is no such asset.
bytes_t art_find(const art_t *art, const uint8_t hash[ASSET_HASH_SIZE]);

void art_free(art_t *art);
