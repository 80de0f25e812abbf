#include "ui/presenter/art.h"

#include <math.h>

#include "base/clock.h"
#include "base/log.h"
#include "schema/image.h"
#include "ui/presenter/asset.h"
#include "ui/presenter/sprites.h"

#define SLICE (8 * MILLISECOND) // of loading, between two frames
#define CROSS_FADE 1.5          // seconds, unless the Scene says
#define SCENERY_SHARE 0.1 // of the progress bar: only the scenery tells how much else there is

// What an asset is wanted as; it may be several.
enum { AS_SCENERY = 1, AS_TILES = 2, AS_SPRITES = 4, AS_SOUND = 8, AS_LOOP = 16, AS_FONT = 32 };

typedef struct {
    uint8_t bytes[ASSET_HASH_SIZE];
} asset_hash_t;

// A field's scenery, which is NULL if it has none or that is broken.
typedef struct {
    asset_hash_t hash;
    scenery_t *scenery;
} loaded_scenery_t;

// What the Scene wants on a channel.
typedef struct {
    asset_hash_t hash; // all zeros for silence
    bool settled;      // it is playing, or cannot be had
} wanted_loop_t;

struct client_art {
    const platform_t *platform;
    tf_client_t *client;
    sprites_t sprites;

    map_t wanted;                           // from an asset's key to what it is still wanted as
    VECTOR(asset_hash_t) unasked;           // of those, the ones that have yet to be looked for
    enum { STEP_IMAGES, STEP_SOUNDS } step; // play begins before the sounds have come
    bool has_sounds;                        // of this game, or has asked for them
    double progress;
    asset_hash_t font; // that the platform has, or all zeros
    wanted_loop_t loops[LOOP_COUNT];

    // After a reload the old scenery is shown until the new one is whole.
    loaded_scenery_t shown, coming;
    bool loading;
    uint64_t game, field, tiles; // of the view, as last followed
    uint64_t revision;

    problem_t failure;
    bool failed;
};

client_art_t *art_new(const platform_t *platform, tf_client_t *client)
{
    client_art_t *art = memory_new(1, sizeof *art);
    art->platform = platform;
    art->client = client;
    return art;
}

void art_destroy(client_art_t **art_address)
{
    client_art_t *art = *art_address;
    if (!art)
        return;
    scenery_destroy(&art->shown.scenery);
    scenery_destroy(&art->coming.scenery);
    sprites_free(&art->sprites);
    map_free(&art->wanted);
    vector_free(&art->unasked);
    free(art);
    *art_address = NULL;
}

static asset_hash_t hash_of(const uint8_t *bytes)
{
    asset_hash_t hash;
    memcpy(hash.bytes, bytes, sizeof hash.bytes);
    return hash;
}

static bool is_same(asset_hash_t a, asset_hash_t b)
{
    return memcmp(a.bytes, b.bytes, sizeof a.bytes) == 0;
}

static bool is_none(asset_hash_t hash)
{
    return is_same(hash, (asset_hash_t){0});
}

static asset_hash_t hash_or_none(ProtobufCBinaryData hash)
{
    return asset_is_named(hash) ? hash_of(hash.data) : (asset_hash_t){0};
}

static void want(client_art_t *art, const uint8_t *hash, uint64_t use)
{
    uint64_t uses = map_get(&art->wanted, asset_key(hash));
    map_put(&art->wanted, asset_key(hash), uses | use);
    if (!uses)
        vector_push(&art->unasked, hash_of(hash));
}

// ---- What has come

static void fail(client_art_t *art, uint64_t uses, const char *cause)
{
    const char *what = uses & AS_SCENERY             ? "The map"
                       : uses & AS_FONT              ? "The font"
                       : uses & (AS_SOUND | AS_LOOP) ? "A sound"
                                                     : "An image";
    problem_set(&art->failure, "%s is left out: %s", what, cause);
    log_line("%s", art->failure.text);
    art->failed = true;
}

static bool open_scenery(client_art_t *art, bytes_t contents, problem_t *problem)
{
    scenery_t *scenery = art->coming.scenery =
        scenery_open(contents, &art->platform->graphics, problem);
    for (size_t i = 0; scenery && i < scenery_image_count(scenery); i++)
        want(art, scenery_image_hash(scenery, i), AS_TILES);
    return scenery;
}

// Stops wanting an asset as any of `uses`. Returns those of them that it was wanted as.
static uint64_t take_uses(client_art_t *art, const uint8_t *hash, uint64_t uses)
{
    uint64_t all = map_get(&art->wanted, asset_key(hash));
    if (all & ~uses)
        map_put(&art->wanted, asset_key(hash), all & ~uses);
    else
        map_remove(&art->wanted, asset_key(hash));
    return all & uses;
}

static bool is_wanted(const client_art_t *art, const uint8_t *hash)
{
    return map_get(&art->wanted, asset_key(hash));
}

// Starts a file, or silence, on each channel that waits for it.
static void start_loops(client_art_t *art, asset_hash_t hash, bytes_t file)
{
    double seconds = tf_client_view(art->client)->scene->seconds;
    for (loop_channel_t channel = 0; channel < LOOP_COUNT; channel++) {
        wanted_loop_t *loop = &art->loops[channel];
        if (loop->settled || !is_same(loop->hash, hash))
            continue;
        loop->settled = true;
        art->platform->play_loop(art->platform->context, channel, file,
                                 seconds > 0 ? fmin(seconds, LIMIT_DISPLAY_SECONDS) : CROSS_FADE);
    }
}

// An image stays wanted until the platform has decoded it.
static void use_file(client_art_t *art, const uint8_t *hash, bytes_t file)
{
    const platform_t *platform = art->platform;
    problem_t problem;
    if (take_uses(art, hash, AS_SCENERY) && !open_scenery(art, file, &problem))
        fail(art, AS_SCENERY, problem.text);
    if (take_uses(art, hash, AS_SOUND))
        platform->add_sound(platform->context, hash, file);
    if (take_uses(art, hash, AS_LOOP))
        start_loops(art, hash_of(hash), file);
    if (take_uses(art, hash, AS_FONT)) {
        art->font = hash_of(hash);
        platform->set_font(platform->context, file);
    }
    if (!is_wanted(art, hash))
        return;
    if (image_read_header(file, &(image_header_t){0}, &problem))
        platform->decode_image(platform->context, hash, file);
    else
        art_give_up(art, hash, problem.text);
}

void art_take_cached(client_art_t *art, const uint8_t *hash, const bytes_t *file)
{
    if (file)
        use_file(art, hash, *file);
    else if (is_wanted(art, hash))
        tf_client_fetch(art->client, hash);
}

void art_take_download(client_art_t *art, const uint8_t *hash, bytes_t file)
{
    art->platform->store(art->platform->context, hash, file);
    use_file(art, hash, file);
}

void art_take_image(client_art_t *art, const uint8_t *hash, pixels_t pixels)
{
    problem_t problem;
    if (take_uses(art, hash, AS_TILES) &&
        !scenery_give_image(art->coming.scenery, hash, pixels, &problem))
        fail(art, AS_TILES, problem.text);
    if (take_uses(art, hash, AS_SPRITES) &&
        !sprites_add(&art->sprites, &art->platform->graphics, hash, pixels, &problem))
        fail(art, AS_SPRITES, problem.text);
}

void art_give_up(client_art_t *art, const uint8_t *hash, const char *cause)
{
    uint64_t uses = take_uses(art, hash, UINT64_MAX);
    if (uses)
        fail(art, uses, cause);
    if (uses & AS_LOOP)
        start_loops(art, hash_of(hash), (bytes_t){0});
}

void art_take_font(client_art_t *art, const char *failure)
{
    art->revision++;
    if (failure)
        fail(art, AS_FONT, failure);
}

void art_note_bad_sound(client_art_t *art, const char *cause)
{
    fail(art, AS_SOUND, cause);
}

// ---- What the view needs

// All zeros for none.
static asset_hash_t scenery_of(const tf_view_t *view)
{
    return view->layout ? hash_or_none(view->layout->scenery) : (asset_hash_t){0};
}

static void want_font(client_art_t *art, const Tf__Theme *theme)
{
    asset_hash_t font = theme ? hash_or_none(theme->font) : (asset_hash_t){0};
    if (is_same(font, art->font))
        return;
    if (!is_none(font)) {
        want(art, font.bytes, AS_FONT);
        return;
    }
    art->font = font;
    art->platform->set_font(art->platform->context, (bytes_t){0});
}

static void want_images(client_art_t *art, const tf_view_t *view)
{
    if (art->game != view->revision.game)
        sprites_prune(&art->sprites, view->game);
    art->has_sounds &= art->game == view->revision.game && !art->wanted.count;
    art->loading |= art->field != view->place->field;
    art->game = view->revision.game;
    art->field = view->place->field;
    art->step = STEP_IMAGES;
    art->progress = 0;
    art->unasked.count = 0;
    map_clear(&art->wanted);

    want_font(art, view->game->theme);

    for (size_t i = 0; i < view->game->n_sprites; i++) {
        ProtobufCBinaryData image = view->game->sprites[i]->image;
        if (asset_is_named(image) && !sprites_find(&art->sprites, image.data))
            want(art, image.data, AS_SPRITES);
    }
    scenery_destroy(&art->coming.scenery);
    art->coming.hash = scenery_of(view);
    if (!is_none(art->coming.hash) && !is_same(art->coming.hash, art->shown.hash))
        want(art, art->coming.hash.bytes, AS_SCENERY);
}

static void want_sounds(client_art_t *art, const Tf__Game *game)
{
    const platform_t *platform = art->platform;
    platform->forget_sounds(platform->context);
    for (size_t i = 0; i < game->n_sounds && platform->open_sound(platform->context); i++)
        if (asset_is_named(game->sounds[i]->file))
            want(art, game->sounds[i]->file.data, AS_SOUND);
    art->has_sounds = true;
}

static asset_hash_t music_named(const Tf__Game *game, const char *name)
{
    for (size_t i = 0; *name && i < game->n_music; i++)
        if (strcmp(game->music[i]->name, name) == 0)
            return hash_or_none(game->music[i]->file);
    return (asset_hash_t){0};
}

// The old music goes on until the new has come.
static void want_loops(client_art_t *art, const tf_view_t *view)
{
    const char *names[LOOP_COUNT] = {view->scene->music, view->scene->ambience};
    for (loop_channel_t channel = 0; channel < LOOP_COUNT; channel++) {
        wanted_loop_t *loop = &art->loops[channel];
        asset_hash_t hash = music_named(view->game, names[channel]);
        if (!is_same(hash, loop->hash))
            *loop = (wanted_loop_t){hash, false};
        if (loop->settled)
            continue;
        if (is_none(hash))
            start_loops(art, hash, (bytes_t){0});
        else if (art->platform->open_sound(art->platform->context))
            want(art, hash.bytes, AS_LOOP);
    }
}

static void follow_tiles(client_art_t *art, const tf_view_t *view)
{
    art->tiles = view->revision.tiles;
    art->revision++;
    if (!art->shown.scenery)
        return;
    scenery_forget_tiles(art->shown.scenery);
    for (size_t i = 0; i < view->tile_count; i++) {
        const tf_tile_t *tile = &view->tiles[i];
        scenery_set_tile(art->shown.scenery, tile->layer, (uint32_t)tile->x, (uint32_t)tile->y,
                         tile->gid);
    }
}

static void show_images(client_art_t *art, const tf_view_t *view)
{
    if (!is_same(art->coming.hash, art->shown.hash)) {
        scenery_destroy(&art->shown.scenery);
        art->shown = art->coming;
        art->coming.scenery = NULL;
    }
    follow_tiles(art, view);
    art->loading = false;
    art->step = STEP_SOUNDS;
}

static void look_for_assets(client_art_t *art)
{
    for (int64_t end = clock_now() + SLICE; art->unasked.count && clock_now() < end;) {
        asset_hash_t hash = vector_pop(&art->unasked);
        if (is_wanted(art, hash.bytes))
            art->platform->look_up(art->platform->context, hash.bytes);
    }
}

static void measure_progress(client_art_t *art)
{
    tf_figures_t figures = tf_client_figures(art->client);
    double share = (double)figures.fetched / fmax(1, (double)figures.to_fetch);
    if (is_wanted(art, art->coming.hash.bytes))
        art->progress = fmax(art->progress, SCENERY_SHARE * share);
    else if (!art->unasked.count)
        art->progress = fmax(art->progress, SCENERY_SHARE + (1 - SCENERY_SHARE) * share);
}

bool art_advance(client_art_t *art)
{
    const tf_view_t *view = tf_client_view(art->client);
    if (!view->game)
        return false;
    if (art->game != view->revision.game || art->field != view->place->field ||
        !is_same(art->coming.hash, scenery_of(view)))
        want_images(art, view);
    look_for_assets(art);
    if (art->step == STEP_IMAGES && art->wanted.count)
        measure_progress(art);
    else if (art->step == STEP_IMAGES)
        show_images(art, view);
    else if (art->tiles != view->revision.tiles)
        follow_tiles(art, view);
    if (art->step == STEP_SOUNDS && !art->has_sounds)
        want_sounds(art, view->game);
    if (art->step == STEP_SOUNDS)
        want_loops(art, view);
    return art->unasked.count;
}

// ---- Using it

const char *art_pop_failure(client_art_t *art)
{
    const char *text = art->failed ? art->failure.text : NULL;
    art->failed = false;
    return text;
}

uint64_t art_revision(const client_art_t *art)
{
    return art->revision;
}

void art_describe(const client_art_t *art, frame_t *frame)
{
    scenery_shape_t shape =
        art->shown.scenery ? scenery_shape(art->shown.scenery) : (scenery_shape_t){0};
    frame->cell = (rect_t){.w = shape.cell_width, .h = shape.cell_height};
    frame->loading = art->loading;
    frame->progress = art->progress;
}

scenery_t *art_scenery(const client_art_t *art)
{
    return art->shown.scenery;
}

const texture_t *art_image(const client_art_t *art, const uint8_t *hash)
{
    return sprites_find(&art->sprites, hash);
}

void art_play(const client_art_t *art, const char *sound, double volume, double pan)
{
    const Tf__Game *game = tf_client_view(art->client)->game;
    for (size_t i = 0; game && i < game->n_sounds; i++)
        if (asset_is_named(game->sounds[i]->file) && strcmp(game->sounds[i]->name, sound) == 0) {
            art->platform->play_sound(art->platform->context, game->sounds[i]->file.data, volume,
                                      pan);
            return;
        }
}
