#include "model/world/snapshot/looks.h"

#include "model/world/store/looks.h"
#include "model/world/table.h"
#include "schema/codec.h"

static Tf__Saved__Look *write_look(const tf_object *object, const player_look_t *entry,
                                   arena_t *arena)
{
    Tf__Saved__Look *saved = codec_new(&tf__saved__look__descriptor, arena);
    saved->object = object->id;
    saved->player = entry->player;
    saved->hidden = entry->look.type != TF_TABLE;
    if (!saved->hidden)
        saved->table = codec_binary((bytes_t){entry->look.table, entry->look.size});
    return saved;
}

static const tf_object *nth_object(const world_t *world, const objects_t *objects, size_t index)
{
    return objects ? objects->items[index] : object_at(world, (slot_t)index);
}

void write_looks(const world_t *world, const objects_t *objects, Tf__Saved__World *saved,
                 arena_t *arena)
{
    if (!world->objects_with_looks)
        return;
    size_t object_count = objects ? objects->count : world->objects.count, count = 0;
    for (size_t i = 0; i < object_count; i++) {
        const player_looks_t *looks = looks_of(world, nth_object(world, objects, i));
        count += looks ? looks->list.count : 0;
    }
    saved->looks = arena_new(arena, count, sizeof(void *));
    for (size_t i = 0; i < object_count; i++) {
        const tf_object *object = nth_object(world, objects, i);
        if (looks_of(world, object))
            vector_each (entry, &looks_of(world, object)->list)
                saved->looks[saved->n_looks++] = write_look(object, entry, arena);
    }
}

bool read_looks(snapshot_reader_t *reader)
{
    world_t *world = reader->world;
    for (size_t i = 0; i < reader->saved->n_looks; i++) {
        const Tf__Saved__Look *saved = reader->saved->looks[i];
        slot_t slot = object_find(world, saved->object);
        tf_value table = table_of(saved->table);
        if (!slot || !saved->player || !table_is_sound(table) ||
            !looks_set(world, object_at(world, slot), saved->player,
                       saved->hidden ? tf_boolean(false) : table))
            return refuse_damaged(reader, "looks");
    }
    return true;
}
