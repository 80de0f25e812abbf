// The calls of tickfield.h that read one cell or one object, in Gather.
#include "model/world/almanac/directory.h"
#include "model/world/players/record.h"
#include "model/world/players/roles.h"
#include "model/world/store/field.h"
#include "model/world/store/object.h"
#include "model/world/store/population.h"
#include "model/world/turn/current.h"

uint64_t tf_tick(const tf_world *world)
{
    const turn_t *turn = reading(world);
    return turn ? turn->world->tick : 0;
}

int64_t tf_time(const tf_world *world)
{
    const turn_t *turn = reading(world);
    if (!turn)
        return 0;
    turn->world->time_was_read = true;
    return turn->world->time;
}

tf_point tf_field_size(const tf_world *world)
{
    const turn_t *turn = reading(world);
    return turn ? (tf_point){turn->field->width, turn->field->height} : (tf_point){0};
}

const tf_object *tf_view(const tf_world *world, tf_id id)
{
    const turn_t *turn = reading(world);
    const tf_object *object = turn ? world_object(turn->world, id) : NULL;
    return object && object_field(turn->world, object) == turn->field ? object : NULL;
}

tf_about tf_describe(const tf_world *world, const tf_object *object)
{
    const turn_t *turn = reading(world);
    return turn && object ? world_describe(turn->world, object) : (tf_about){.kind = ""};
}

tf_value tf_read(const tf_world *world, const tf_object *object, const char *name)
{
    const turn_t *turn = reading(world);
    if (!turn || !object)
        return tf_nil();
    int property = kind_find_property(population_of(turn->world, object)->kind, name);
    return property < 0 ? tf_nil() : world_value(turn->world, object, (unsigned)property);
}

NEVER_INLINE bool is_free_anywhere(const tf_world *world, int32_t x, int32_t y)
{
    const turn_t *turn = reading(world);
    return turn && field_is_free(turn->field, x, y);
}

bool tf_is_free(const tf_world *world, int32_t x, int32_t y)
{
    const turn_t *turn = CONTAINER(turn_t, reader, world);
    if (UNLIKELY(turn->phase != PHASE_GATHER || !field_contains(turn->field, x, y)))
        return is_free_anywhere(world, x, y);
    return !(turn->field->cells[field_cell(turn->field, x, y)] & (CELL_WALL | CELL_SOLID));
}

bool tf_is_wall(const tf_world *world, int32_t x, int32_t y)
{
    const turn_t *turn = reading(world);
    if (!turn || !(field_flags(turn->field, x, y) & CELL_WALL))
        return false;
    const layout_t *layout = turn->field->layout;
    return layout->wrap || field_contains(turn->field, x, y) ||
           !(layout_exit_at(layout, x, y) || layout_neighbour_at(layout, x, y));
}

uint32_t tf_tile(const tf_world *world, const char *layer, int32_t x, int32_t y)
{
    turn_t *turn = reading(world);
    if (!turn)
        return 0;
    problem_t problem;
    int index = layout_need_layer(turn->field->layout, layer, &problem);
    if (index < 0)
        return turn_fail(turn, "%s", problem.text);
    return field_tile_at(turn->field, (uint32_t)index, x, y);
}

bool tf_marker(const tf_world *world, const char *name, tf_point *point)
{
    const turn_t *turn = reading(world);
    const marker_t *marker = turn ? layout_find_marker(turn->field->layout, name) : NULL;
    if (marker)
        *point = (tf_point){marker->x, marker->y};
    return marker;
}

tf_id tf_find(const tf_world *world, const char *field)
{
    const turn_t *turn = reading(world);
    return turn ? world_find_field(turn->world, field) : 0;
}

bool tf_is_online(const tf_world *world, tf_id player)
{
    const turn_t *turn = reading(world);
    if (!turn)
        return false;
    const Tf__Saved__Listing *far = directory_find_id(turn->world, player);
    return far ? far->online
               : object_at(turn->world, object_find(turn->world, player))->flags & IS_ONLINE;
}

bool tf_has_role(const tf_world *world, tf_id player, const char *role)
{
    const turn_t *turn = reading(world);
    if (!turn)
        return false;
    const Tf__Saved__Listing *far = directory_find_id(turn->world, player);
    for (size_t i = 0; far && i < far->n_roles; i++)
        if (strcmp(far->roles[i], role) == 0)
            return true;
    const player_t *record = record_find(turn->world, player);
    return record && roles_include(record, role);
}

tf_id tf_player(const tf_world *world, const char *name)
{
    const turn_t *turn = reading(world);
    tf_id id = turn ? world_find_player(turn->world, name) : 0;
    const Tf__Saved__Listing *far = turn && !id ? directory_find(turn->world, name) : NULL;
    return far ? far->id : id;
}

static int compare_players(const void *left, const void *right)
{
    return COMPARE(((const tf_online_player *)left)->id, ((const tf_online_player *)right)->id);
}

static void list_online(turn_t *turn)
{
    const world_t *world = turn->world;
    turn->online.count = 0;
    vector_each (player, &world->players->records) {
        const tf_object *object = object_at(world, (*player)->slot);
        if (object->flags & IS_ONLINE)
            vector_push(&turn->online,
                        (tf_online_player){object->id, object_field(world, object)->id,
                                           object_name(world, object)});
    }
    const map_entry_t *cursor = NULL;
    for (const Tf__Saved__Listing *far; (far = directory_next(world, &cursor));)
        if (far->online)
            vector_push(&turn->online, (tf_online_player){far->id, far->field, far->name});
    vector_sort(&turn->online, compare_players);
    turn->online_tick = world->tick;
}

tf_online_players tf_players(const tf_world *world)
{
    turn_t *turn = reading(world);
    if (!turn)
        return (tf_online_players){0};
    if (turn->online_tick != turn->world->tick)
        list_online(turn);
    turn_charge(turn, turn->online.count);
    return (tf_online_players){turn->online.items, turn->online.count};
}
