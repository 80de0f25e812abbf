// A loaded game, as the world sees it. Whoever fills these in owns them, and keeps them unchanged
// for as long as a world uses them.
#pragma once

#include "base/arena.h"
#include "base/memory.h"
#include "base/problem.h"
#include "model/include/tickfield.h"
#include "schema/regions.h"
#include "schema/rules_version.h"

typedef struct turn turn_t;             // turn.h
typedef struct setup setup_t;           // setup.h
typedef struct experiment experiment_t; // model/experiment/experiment.h

// SEEN_BY is for the one property that says who is sent the object. It is not sent itself.
typedef enum { SECRET, PUBLIC, PRIVATE, SEEN_BY } visibility_t;

#define SEEN_BY_EVERYONE "everyone"

typedef struct {
    const char *name;
    tf_value initial;
    visibility_t visibility;
} property_t;

// One object's state, by name.
typedef struct {
    tf_entry *entries;
    size_t count;
} state_t;

// What a kind's state can decide about how it looks. The three from darkness on are for fields.
typedef enum {
    LOOK_WEARS,
    LOOK_LIGHT,
    LOOK_TINT,
    LOOK_OPACITY,
    LOOK_FLIP,
    LOOK_DARKNESS,
    LOOK_MUSIC,
    LOOK_AMBIENCE,
    LOOK_BAR_VALUE,
    LOOK_BAR_MAX,
    LOOK_COUNT
} look_part_t;

// All zero for a kind that is only a sprite and a label.
typedef struct {
    uint8_t state[LOOK_COUNT]; // the property that decides each, counted from 1; 0 for none
    uint64_t drawn_state;      // a bit for each of those properties but a field's
    double bar_max;            // if no state gives it
    uint32_t bar_color, light_color;
    bool hides_full_bar;
    bool is_predicted; // its players are told of the walls around them
} kind_look_t;

typedef struct {
    const char *name;
    bool solid, senses;
    bool avoided;   // by the paths that ask to: see tf_path_options
    bool pushable;  // by a move that asks to: see tf_move_options
    uint32_t every; // 0: only mail wakes it
    int64_t version;
    const char *sprite, *label; // what they start as; NULL for ""
    const property_t *properties;
    size_t property_count;
    kind_look_t look;
    bool has_seen_by;
    unsigned seen_by; // that property

    // A kind is written in C...
    const tf_kind *native;
    // ...or is scripted, and takes all its turns of a phase in one call: see turn.h. Either may be
    // NULL; with no gather every awake object gets an update, with an empty plan.
    void *context;
    void (*gather)(void *context, turn_t *turn);
    void (*update)(void *context, turn_t *turn);

    // Called for each object saved under another version, and may be NULL. It replaces *state with
    // one that the arena owns. Names that the kind no longer has are then dropped.
    bool (*migrate)(void *context, int64_t saved_version, state_t *state, arena_t *arena,
                    problem_t *problem);
} kind_t;

#define NO_KIND UINT32_MAX

typedef struct {
    const char *name;
    const uint32_t *gids; // width * height, row by row, flip bits included
    bool blocks;          // any tile on it is a wall
    bool hidden;          // from clients
    tf_point shift;       // how many cells away its tiles are drawn, and make their walls
} layer_t;

typedef struct {
    const char *name;
    int32_t x, y;
} marker_t;

// The custom properties of a map's layer or group, of any type.
typedef struct {
    const char *name;
    tf_value table;
} layer_properties_t;

// Those of one tileset's tiles. Maps that share the tileset share the array.
typedef struct {
    uint32_t first_gid, count;
    const tf_value *tables; // by gid - first_gid; nil for a tile that has none
} tile_properties_t;

// An object that a map places.
typedef struct {
    uint32_t key; // Tiled's id: unique in the map, and how a reload knows the object again
    uint32_t kind;
    int32_t x, y, width, height; // the cells that it covers, inside the field
    tf_value state;              // a table, which may hold `sprite` and `label`
    // The state that holds other objects of this map: a table, or nil. Each value is the index of a
    // placement counted from 1, or 0 for none, or a list of those.
    tf_value references;
    const char *where; // "maps/town.tmx:12", for messages
} placement_t;

// A sensor that is drawn just outside the map. It stands on the nearest cell, and senses only the
// moves that aim at its area.
typedef struct {
    tf_area area;
    uint32_t placement;
} exit_t;

// Another field that touches this one, so that a move off the edge leads into it.
typedef struct {
    tf_area area; // where it lies, in this field's cells
    uint32_t layout;
} neighbour_t;

static inline bool area_contains(tf_area area, int64_t x, int64_t y)
{
    return x >= area.x && x - area.x < area.width && y >= area.y && y - area.y < area.height;
}

// A field as declared. The world makes it at set-up, and a fresh copy for each spawn_field.
typedef struct {
    const char *name;
    uint32_t kind;         // or NO_KIND
    int32_t width, height; // 0 for a service
    bool wrap;
    bool is_template; // made only by spawn_field
    uint32_t region;  // in rules_t.regions. A template's is where its copies go, if it is not 0

    const layer_t *layers;
    size_t layer_count;
    const uint8_t *fixed_walls; // per cell, not 0 under the shape of a wall; may be NULL
    const uint8_t *gid_blocks;  // per gid below gid_count, not 0 if the tile is a wall
    uint32_t gid_count;
    const uint8_t *walls;    // what layout_find_walls gives, if it is known already; otherwise NULL
    const marker_t *markers; // of two with one name, the first counts
    size_t marker_count;
    const placement_t *placements;
    size_t placement_count;
    const exit_t *exits;
    size_t exit_count;
    const neighbour_t *neighbours;
    size_t neighbour_count;

    tf_value properties; // the map's own: a table, or nil if it has none
    // Of every layer. Of two with one name, the first counts.
    const layer_properties_t *layer_properties;
    size_t layer_properties_count;
    const tile_properties_t *tile_properties;
    size_t tile_properties_count;

    const char *music, *ambience; // may be NULL
    double darkness;

    void *context;
    bool (*setup)(void *context, setup_t *setup, problem_t *problem); // may be NULL
} layout_t;

typedef enum { CONTEST_DRAW, CONTEST_BOUNCE } contest_t;

typedef struct {
    rules_version_t version;
    contest_t contest;
    uint32_t tick_rate;
    uint32_t view; // cells
    bool fog;      // a player is sent only what is in line of sight
    const kind_t *kinds;
    size_t kind_count;
    const layout_t *layouts;
    size_t layout_count;
    const char *const *actions; // the built-in ones too
    size_t action_count;
    const char *const *sounds;
    size_t sound_count;
    // DEFAULT_REGION and then the others, sorted by name; or none, if the game has no regions.
    const char *const *regions;
    size_t region_count;

    // Refuses a name that is no sprite, or no music. NULL takes any.
    const void *art;
    bool (*has_sprite)(const void *art, const char *name, problem_t *problem);
    bool (*has_music)(const void *art, const char *name, problem_t *problem);

    uint32_t player_kind; // NO_KIND in a simulation
    uint32_t start_layout;
    tf_point start;

    const experiment_t *experiment; // for hosts; the world never reads it. May be NULL

    // Drops the last tick's plans and budgets, before Gather or a cargo's set-ups. It may be NULL.
    void *context;
    void (*begin_tick)(void *context);
} rules_t;

// Positions after the declared state, which every kind has.
enum { PROPERTY_NAME = TF_LABEL + 1, PROPERTY_BIRTH, PROPERTY_COUNT };

// Each returns -1 for an unknown name. A property may be "sprite" or "label".
int rules_find_kind(const rules_t *rules, const char *name);
int rules_find_layout(const rules_t *rules, const char *name);
int rules_find_action(const rules_t *rules, const char *name);
int rules_find_sound(const rules_t *rules, const char *name);
int rules_find_region(const rules_t *rules, const char *name); // every game has the default
int layout_find_layer(const layout_t *layout, const char *name);
int kind_find_property(const kind_t *kind, const char *name);

const marker_t *layout_find_marker(const layout_t *layout, const char *name);

int layout_need_layer(const layout_t *layout, const char *name, problem_t *problem);

// Each gives a table, which is empty if there are no properties. The gid has no flip bits.
tf_value layout_map_properties(const layout_t *layout);
tf_value layout_tile_properties(const layout_t *layout, uint32_t gid);

// The same for a layer or group of any type. Refuses an unknown name.
bool layout_layer_properties(const layout_t *layout, const char *name, tf_value *table,
                             problem_t *problem);

// What lies on a cell past the edge, or NULL.
const exit_t *layout_exit_at(const layout_t *layout, int64_t x, int64_t y);
const neighbour_t *layout_neighbour_at(const layout_t *layout, int64_t x, int64_t y);

// Whether a turn or a set-up may give an object this sprite, which is a string or nil.
bool rules_has_sprite(const rules_t *rules, tf_value name, problem_t *problem);

// The index of a kind that takes `state`, a table or nil; otherwise -1.
int rules_need_kind(const rules_t *rules, const char *name, tf_value state, problem_t *problem);

// Whether the value may be written to that property, which exists. A number is converted in place.
bool kind_accepts_value(const kind_t *kind, unsigned property, tf_value *value, problem_t *problem);

// Says that the kind has no such state, and what to do. Returns false.
bool kind_refuse_name(const kind_t *kind, const char *name, problem_t *problem);

// Whether tf_see may show `look` for an object of the kind.
bool rules_accept_look(const rules_t *rules, const kind_t *kind, tf_value look, problem_t *problem);

// Whether `state`, a table or nil, has only names and types that the kind takes.
bool kind_accepts_state(const kind_t *kind, tf_value state, problem_t *problem);
