// Tickfield's interface for kinds written in C. Build them into a shared object that defines
// `tickfield_module`, and name it in game.lua. The model supplies every function declared here.
//
// A turn has two phases. In Gather an object reads its field and its mail, and fills in a plan. In
// Update it writes its own state, sends messages and makes requests, which the engine settles for
// all objects at once. Keep no state outside objects: `tickfield check` looks for it.
//
// Every pointer and value that the engine hands out is borrowed until the callback returns, unless
// its comment says otherwise. Misuse voids the turn and is reported; the call returns false or
// nothing, and the callback need not check.
#ifndef TICKFIELD_H
#define TICKFIELD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define TF_ABI 1

typedef uint64_t tf_id; // never reused; 0 is nobody, or the engine

typedef struct tf_world tf_world;     // what an object may read, in Gather
typedef struct tf_act tf_act;         // what it may change and ask for, in Update
typedef struct tf_object tf_object;   // a view of an object, good in Gather only
typedef struct tf_message tf_message; // immutable and reference-counted

typedef struct {
    int32_t x, y;
} tf_point;

typedef struct {
    int32_t x, y, width, height;
} tf_area;

// The object whose turn it is. Only the engine makes one.
typedef struct {
    tf_id id;
    int32_t x, y; // if it is held, those of its outermost holder
} tf_self;

// ---- Values

typedef enum { TF_NIL, TF_BOOLEAN, TF_INTEGER, TF_FLOAT, TF_STRING, TF_TABLE } tf_type;

typedef struct {
    tf_type type;
    uint32_t size; // bytes, of a string or an encoded table
    union {
        bool boolean;
        int64_t integer;
        double number;
        const char *string; // followed by a NUL when it comes from the engine
        const uint8_t *table;
    };
} tf_value;

// A key is an integer or a string.
typedef struct {
    tf_value key, value;
} tf_entry;

static inline tf_value tf_nil(void)
{
    return (tf_value){.type = TF_NIL};
}

static inline tf_value tf_boolean(bool boolean)
{
    return (tf_value){.type = TF_BOOLEAN, .boolean = boolean};
}

static inline tf_value tf_integer(int64_t integer)
{
    return (tf_value){.type = TF_INTEGER, .integer = integer};
}

static inline tf_value tf_float(double number)
{
    return (tf_value){.type = TF_FLOAT, .number = number};
}

static inline tf_value tf_string(const char *string)
{
    return (tf_value){.type = TF_STRING, .size = (uint32_t)strlen(string), .string = string};
}

// Makes a table, and reorders the entries. {.type = TF_TABLE} is the empty one.
tf_value tf_table(tf_act *act, tf_entry *entries, size_t count);

// Nil if the key is absent or `table` is no table.
tf_value tf_table_get(tf_value table, const char *key);

// Visits integer keys in order and then string keys in byte order. Start with *cursor = 0.
bool tf_table_next(tf_value table, size_t *cursor, tf_entry *entry);

// ---- Messages

typedef struct {
    const tf_message *const *messages;
    size_t count;
} tf_inbox;

const char *tf_message_type(const tf_message *message);
tf_id tf_message_sender(const tf_message *message);
tf_value tf_message_body(const tf_message *message); // a table

// The message that a Blocked brings back, or NULL.
const tf_message *tf_message_returned(const tf_message *message);

// NULL unless it has a payload of this type and size.
const void *tf_message_payload(const tf_message *message, const char *type, size_t size);

// Plain bytes that are hashed and saved: no pointers, and no padding left unset.
typedef struct {
    const char *type;
    const void *data;
    size_t size;
} tf_payload;

// The caller owns one reference, and releases it after sending. `body` is a table or nil;
// `payload` may be NULL, and is copied.
const tf_message *tf_message_new(tf_act *act, const char *type, tf_value body,
                                 const tf_payload *payload);

// A plan that keeps a message from the inbox retains it, and Update releases it.
const tf_message *tf_message_retain(const tf_message *message);
void tf_message_release(const tf_message *message);

// ---- Both phases

// Own state goes by its position in tf_kind.state. Every object also has these two strings.
enum { TF_SPRITE = 60, TF_LABEL = 61 };

// A string or table is good until that property is next set.
tf_value tf_get(const tf_self *self, unsigned property);

typedef struct {
    tf_id id;
    const char *kind;
    const char *name; // of a player or a field; otherwise NULL
    tf_id field;      // a field's own id, for a field
    tf_id holder;     // a field or an object; 0 for a field
    int32_t x, y;
    bool solid, online;
} tf_about;

tf_about tf_about_self(const tf_self *self);

// From 1 to n: a function of the seed, the tick, the id and the draws before it in this phase.
int64_t tf_random(const tf_self *self, int64_t n);

// Voids the turn, as a script error does.
void tf_fail(const tf_self *self, const char *reason);

// ---- Gather

typedef struct {
    const tf_object *const *objects;
    size_t count;
} tf_objects;

typedef struct {
    const tf_point *steps; // from the first step to the goal
    size_t count;
    bool found;
} tf_route;

uint64_t tf_tick(const tf_world *world);
int64_t tf_time(const tf_world *world); // seconds since 1970
tf_point tf_field_size(const tf_world *world);

// NULL unless the object is in this field.
const tf_object *tf_view(const tf_world *world, tf_id id);
tf_about tf_describe(const tf_world *world, const tf_object *object);

// Nil if its kind has no such state.
tf_value tf_read(const tf_world *world, const tf_object *object, const char *name);

// tf_near covers a square, leaves out the asker, and gives the nearest first; `kind` may be NULL.
// Ties there, and all of tf_at, are in an order drawn each tick. Contents are in the order of ids.
tf_objects tf_at(const tf_world *world, int32_t x, int32_t y);
tf_objects tf_near(const tf_world *world, int32_t radius, const char *kind);
size_t tf_count(const tf_world *world, int32_t radius, const char *kind);
tf_objects tf_contents(const tf_world *world, tf_id holder);

// Free means no wall and no solid. Past an unwrapped edge nothing is free, and all is wall but the
// cells that an exit or a neighbouring field covers.
bool tf_is_free(const tf_world *world, int32_t x, int32_t y);
bool tf_is_wall(const tf_world *world, int32_t x, int32_t y);

// The gid without its flip bits, or 0.
uint32_t tf_tile(const tf_world *world, const char *layer, int32_t x, int32_t y);

// Custom properties from Tiled, as a table, which is empty if there are none: the map's own, a
// layer's or group's, and those of the tile on a cell. With a NULL `layer` they are those of all
// the cell's tiles, the upper over the lower.
tf_value tf_field_properties(const tf_world *world);
tf_value tf_layer_properties(const tf_world *world, const char *layer);
tf_value tf_tile_properties(const tf_world *world, int32_t x, int32_t y, const char *layer);

// Finds a named object of this field's map.
bool tf_marker(const tf_world *world, const char *name, tf_point *point);

// A shortest way in four directions over free cells. The goal may hold a solid.
tf_route tf_path(const tf_world *world, int32_t x, int32_t y);

// Entering a cell costs 1 unless it is given more. Less than 1 counts as 1.
typedef struct {
    int32_t x, y;
    double cost;
} tf_cell_cost;

// Zeroed, they ask for what tf_path does. With costs or diagonals the way is a cheapest one.
typedef struct {
    bool avoid;       // goes round the sensors of `avoided` kinds, if there is a way round
    tf_area within;   // stays inside, unless its width is 0
    bool diagonal;    // eight directions, cutting no corner; a diagonal step costs 1.414 times a
                      // straight one
    const char *cost; // the custom property of tiles that gives a cell's cost; may be NULL
    const tf_cell_cost *costs; // these come before the tiles'
    size_t cost_count;
    const tf_point *avoided; // goes round these cells too, if there is a way round
    size_t avoided_count;
} tf_path_options;

tf_route tf_path_with(const tf_world *world, int32_t x, int32_t y, const tf_path_options *options);

// Whether no wall lies between. It is the same from either end.
bool tf_sees(const tf_world *world, int32_t x, int32_t y);

// Ids from anywhere in the world, or 0.
tf_id tf_find(const tf_world *world, const char *field);
tf_id tf_player(const tf_world *world, const char *name);

// Of a player anywhere; false for any other id. Roles are given by `tickfield admin grant`.
bool tf_is_online(const tf_world *world, tf_id player);
bool tf_has_role(const tf_world *world, tf_id player, const char *role);

typedef struct {
    tf_id id, field;
    const char *name;
} tf_online_player;

typedef struct {
    const tf_online_player *players;
    size_t count;
} tf_online_players;

// All who are online, in any field, in the order of their ids.
tf_online_players tf_players(const tf_world *world);

// ---- Update. A request that Settle cannot carry out comes back as Blocked.

// An integer may be written to a float, and a whole float to an integer.
bool tf_set(tf_act *act, unsigned property, tf_value value);

typedef struct {
    tf_id field; // or:
    const char *field_name;
    int32_t x, y;       // or:
    const char *marker; // or, for a service:
    bool no_cell;
    int32_t within; // settles for the nearest free cell, up to so far away
} tf_destination;

bool tf_move(tf_act *act, int32_t dx, int32_t dy);
bool tf_teleport(tf_act *act, const tf_destination *destination);

typedef struct {
    int32_t push;  // moves up to so many pushable solids ahead of it too, all or none
    int32_t ticks; // how long the step takes on screen; 0 for the kind's pace
} tf_move_options;

// A move that pushes is one of a single cell.
bool tf_move_with(tf_act *act, int32_t dx, int32_t dy, const tf_move_options *options);

// As tf_teleport, but two solids that both ask in this way may take each other's cells.
bool tf_teleport_or_swap(tf_act *act, const tf_destination *destination);

bool tf_enter(tf_act *act, tf_id holder);
bool tf_give(tf_act *act, tf_id item, tf_id holder);
bool tf_drop(tf_act *act, tf_id item, int32_t x, int32_t y);
bool tf_remove(tf_act *act);
bool tf_remove_held(tf_act *act, tf_id item); // uses up something that it holds
bool tf_set_solid(tf_act *act, bool solid);

// `state` is a table or nil.
bool tf_spawn(tf_act *act, const char *kind, int32_t x, int32_t y, tf_value state);
bool tf_spawn_in(tf_act *act, const char *kind, tf_id holder, tf_value state);
bool tf_spawn_field(tf_act *act, const char *name, tf_value state);

// Makes the copy in that region. With NULL it is tf_spawn_field: in a template's own region if it
// names one, and otherwise in the asker's.
bool tf_spawn_field_in(tf_act *act, const char *name, const char *region, tf_value state);

// The cell is then a wall or not by the game's rule for maps, unless tf_set_wall has decided it.
bool tf_set_tile(tf_act *act, const char *layer, int32_t x, int32_t y, uint32_t gid);
bool tf_set_wall(tf_act *act, int32_t x, int32_t y, bool wall);

// Both take their own reference. A message that came from another object goes on as this one's.
bool tf_send(tf_act *act, tf_id receiver, const tf_message *message);
bool tf_after(tf_act *act, int64_t ticks, const tf_message *message);

// To the field of that name.
bool tf_send_to_field(tf_act *act, const char *field, const tf_message *message);

// Ends this object's timers of that type.
bool tf_cancel(tf_act *act, const char *type);

typedef struct {
    const tf_id *ids;
    size_t count;
} tf_ids;

// To all who see the speaker or, if `to` is not NULL, to those players wherever they are.
bool tf_say(tf_act *act, const char *text, const tf_ids *to);
bool tf_play(tf_act *act, const char *sound, const tf_ids *to);

#define TF_FOREVER INT64_MAX

// The server carries these out after the tick, as it would an admin's. A mute lasts for `seconds`
// by the calendar or TF_FOREVER, and one of 0 ends it. `reason` may be NULL.
bool tf_mute(tf_act *act, tf_id player, int64_t seconds);
bool tf_kick(tf_act *act, tf_id player, const char *reason);

// From here on that player sees this object with the `sprite`, `label` and public state of `look`,
// a table, in place of its own. False hides the object from the player, and nil ends either.
bool tf_see(tf_act *act, tf_id player, tf_value look);

typedef enum { TF_HUD, TF_DIALOGUE, TF_LIST } tf_style;

// It replaces a player's panel of the same id; with no text, choices or entry it closes that one.
typedef struct {
    const char *id;
    tf_style style;
    const char *title, *text; // may be NULL
    const char *const *choices;
    size_t choice_count;
    bool entry;
} tf_panel;

bool tf_show(tf_act *act, tf_id player, const tf_panel *panel);

// These take tables with the keys that their Lua namesakes have (docs/showing.md), less `to`.
// `detail` has those of act:show that tf_panel lacks, and may have a table for each of its choices.
bool tf_show_with(tf_act *act, tf_id player, const tf_panel *panel, tf_value detail);
bool tf_effect(tf_act *act, tf_value effect, const tf_ids *to); // `to` as for tf_say
bool tf_notice(tf_act *act, tf_value notice, const tf_ids *to);
bool tf_scene(tf_act *act, tf_id player, tf_value scene);

// ---- Batches: one call for many objects, for a kind whose simple turns take most of the time.
//
// A batch is up to TF_BATCH_SIZE objects that stand on one grid, and each array has an element for
// each. A call does for each what its namesake above does, but on integer state only. One that is
// misused is reported and does nothing; no turn is voided.

enum { TF_BATCH_SIZE = 256 };

typedef struct {
    size_t count;
} tf_batch;

void tf_batch_selves(const tf_batch *batch, tf_self *selves);
void tf_batch_random(const tf_batch *batch, int64_t n, int64_t *numbers);
void tf_batch_get(const tf_batch *batch, unsigned property, int64_t *values);

// In Gather. Each offset is from that object's cell.
void tf_batch_is_free(const tf_batch *batch, const tf_point *offsets, bool *answers);

// In Update. A batch moves once.
void tf_batch_set(tf_batch *batch, unsigned property, const int64_t *values);
void tf_batch_move(tf_batch *batch, const tf_point *steps);

// ---- The module

typedef struct {
    const char *name;
    tf_value initial; // gives the type
} tf_property;

typedef struct {
    const char *name;
    const tf_property *state;
    size_t state_count;
    size_t plan_size; // sizeof the plan, which starts unset

    // Returns whether it has a plan. Without a gather, update runs whenever the object is awake.
    bool (*gather)(const tf_self *self, const tf_world *world, tf_inbox inbox, void *plan);
    void (*update)(const tf_self *self, tf_act *act, const void *plan);

    // Either may be NULL. Each is a faster way to do exactly what the function above does, which
    // `tickfield check` tests; that one still serves held objects, and in Gather those with mail.
    // `plans` holds the plans of those that have one, with no gaps, and has room for all.
    void (*gather_batch)(const tf_batch *batch, bool *has_plan, void *plans);
    void (*update_batch)(tf_batch *batch, const void *plans);
} tf_kind;

typedef struct {
    uint32_t abi; // TF_ABI
    const tf_kind *kinds;
    size_t kind_count;
} tf_module;

extern const tf_module tickfield_module;

#endif
