#include "model/game/art.h"

#include "model/files/path.h"
#include "model/world/display/table.h"
#include "schema/codec.h"

static uint64_t key_of(const uint8_t *hash)
{
    uint64_t key;
    memcpy(&key, hash, sizeof key);
    return key;
}

// A file, or the scenery of a map.
typedef struct {
    const uint8_t *hash;
    const file_t *file;
    tiled_t *map;
} asset_source_t;

static const asset_source_t *find_source(const art_t *art, const uint8_t *hash)
{
    const asset_source_t *source = map_get_pointer(&art->by_hash, key_of(hash));
    return source && memcmp(source->hash, hash, ASSET_HASH_SIZE) == 0 ? source : NULL;
}

static ProtobufCBinaryData add_asset(art_t *art, asset_source_t source, size_t size)
{
    ProtobufCBinaryData hash = codec_binary((bytes_t){source.hash, ASSET_HASH_SIZE});
    if (!find_source(art, source.hash)) {
        Tf__Asset *asset = codec_new(&tf__asset__descriptor, art->arena);
        asset->hash = hash;
        asset->size = size;
        vector_push(&art->assets, asset);
        map_put_pointer(&art->by_hash, key_of(source.hash),
                        arena_copy(art->arena, &source, sizeof source));
    }
    return hash;
}

ProtobufCBinaryData art_add_file(art_t *art, const file_t *file)
{
    return add_asset(art, (asset_source_t){file->hash, .file = file}, file->contents.size);
}

ProtobufCBinaryData art_add_scenery(art_t *art, tiled_t *map)
{
    return add_asset(art, (asset_source_t){tiled_scenery_hash(map), .map = map},
                     tiled_scenery_size(map));
}

bytes_t art_find(const art_t *art, const uint8_t hash[ASSET_HASH_SIZE])
{
    const asset_source_t *source = find_source(art, hash);
    if (!source)
        return (bytes_t){0};
    return source->file ? source->file->contents : tiled_scenery(source->map);
}

bool art_is_color(const char *text)
{
    return text[0] == '#' && strlen(text) == 7 && strspn(text + 1, "0123456789abcdefABCDEF") == 6;
}

bool art_has_sprite(const art_t *art, const char *name, problem_t *problem)
{
    bool is_tile = name[0] == '@' && name[1] && !name[1 + strspn(name + 1, "0123456789")];
    names_t names = NAMES(art->sprite_names.items, art->sprite_names.count);
    return !*name || is_tile || art_is_color(name) || strcmp(name, "none") == 0 ||
           names_require(names, "sprite", name, problem) >= 0;
}

// ---- Sounds

// The model links no decoder, so a sound is known by its signature.
static bool is_audio(bytes_t file)
{
    enum { SHORTEST = 44 }; // the header of a WAV file
    const uint8_t *data = file.data;
    if (file.size < SHORTEST)
        return false;
    bool is_wav = !memcmp(data, "RIFF", 4) && !memcmp(data + 8, "WAVE", 4);
    bool is_mp3 = !memcmp(data, "ID3", 3) || (data[0] == 0xff && (data[1] & 0xe6) == 0xe2);
    return is_wav || is_mp3 || !memcmp(data, "OggS", 4) || !memcmp(data, "fLaC", 4);
}

static Tf__Sound *new_sound(art_t *art, const char *name, const file_t *file, problem_t *problem)
{
    if (!is_audio(file->contents)) {
        problem_set(problem, "%s: not a WAV, Ogg, MP3 or FLAC sound", file->path);
        return NULL;
    }
    Tf__Sound *sound = codec_new(&tf__sound__descriptor, art->arena);
    sound->name = (char *)name;
    sound->file = art_add_file(art, file);
    return sound;
}

static const file_t *read_named_file(art_t *art, tf_value value, problem_t *problem)
{
    const char *path = "";
    return key_take(value, &(key_spec_t){.text = &path}, problem)
               ? files_read(art->files, NULL, path, problem)
               : NULL;
}

static bool read_sound(void *context, const char *name, tf_value value, problem_t *problem)
{
    art_t *art = context;
    const file_t *file = read_named_file(art, value, problem);
    Tf__Sound *sound = file ? new_sound(art, name, file, problem) : NULL;
    if (sound) {
        vector_push(&art->sounds, sound);
        vector_push(&art->sound_names, name);
    }
    return sound;
}

bool art_read_sounds(art_t *art, tf_value sounds, problem_t *problem)
{
    return keys_take_named(sounds, "sound", read_sound, art, problem);
}

// ---- Music

static names_t music_names(const art_t *art)
{
    return NAMES(art->music_names.items, art->music_names.count);
}

static bool add_music(art_t *art, const char *name, const file_t *file, problem_t *problem)
{
    Tf__Sound *sound = new_sound(art, name, file, problem);
    if (sound) {
        vector_push(&art->music, sound);
        vector_push(&art->music_names, name);
    }
    return sound;
}

static bool read_music(void *context, const char *name, tf_value value, problem_t *problem)
{
    if (strcmp(name, "none") == 0)
        return problem_set(problem, "none is silence; choose another name");
    const file_t *file = read_named_file(context, value, problem);
    return file && add_music(context, name, file, problem);
}

bool art_read_music(art_t *art, tf_value music, problem_t *problem)
{
    return keys_take_named(music, "music", read_music, art, problem);
}

const char *art_find_music(art_t *art, const file_t *map, const char *text)
{
    const char *name = path_name(text), *dot = strrchr(name, '.');
    int index = names_find_loosely(music_names(art), text);
    if (index < 0 && dot)
        index = names_find_loosely(music_names(art),
                                   arena_copy(art->arena, name, (size_t)(dot - name)));
    if (index >= 0 || !dot)
        return index >= 0 ? art->music_names.items[index] : NULL;
    problem_t ignored;
    const file_t *file = files_read(art->files, map, text, &ignored);
    if (!file)
        file = files_read(art->files, NULL, text, &ignored);
    bool found = file && (names_find(music_names(art), file->path) >= 0 ||
                          add_music(art, file->path, file, &ignored));
    return found ? file->path : NULL;
}

// ---- The theme, and the names that turns may use

static bool is_font(bytes_t file)
{
    static const char signatures[][5] = {"\0\1\0\0", "OTTO", "true", "ttcf"};
    for (size_t i = 0; file.size >= 4 && i < COUNT_OF(signatures); i++)
        if (memcmp(file.data, signatures[i], 4) == 0)
            return true;
    return false;
}

bool art_read_theme(art_t *art, const rules_t *rules, tf_value theme, problem_t *problem)
{
    if (theme.type == TF_NIL)
        return true;
    art->theme = codec_new(&tf__theme__descriptor, art->arena);
    if (!display_read(rules, theme, &art->theme->base, art->arena, problem))
        return problem_at(problem, "theme");
    tf_value path = tf_table_get(theme, "font");
    if (path.type == TF_NIL)
        return true;
    const file_t *font = read_named_file(art, path, problem);
    if (!font)
        return problem_at(problem, "theme: font");
    art->theme->font = art_add_file(art, font);
    return is_font(font->contents) ||
           problem_set(problem, "theme: %s: not a TrueType or OpenType font", font->path);
}

static bool has_sprite(const void *art, const char *name, problem_t *problem)
{
    return art_has_sprite(art, name, problem);
}

static bool has_music(const void *art, const char *name, problem_t *problem)
{
    return names_require(music_names(art), "music", name, problem) >= 0;
}

void art_bind(const art_t *art, rules_t *rules)
{
    rules->art = art;
    rules->has_sprite = rules->version == RULES_0_1 ? NULL : has_sprite;
    rules->has_music = has_music;
}

void art_free(art_t *art)
{
    vector_free(&art->sprites);
    vector_free(&art->sounds);
    vector_free(&art->assets);
    vector_free(&art->sprite_names);
    vector_free(&art->sound_names);
    vector_free(&art->music);
    vector_free(&art->music_names);
    map_free(&art->by_hash);
}
