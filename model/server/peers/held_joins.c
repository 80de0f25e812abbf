#include "model/server/peers/held_joins.h"

#include "schema/codec.h"

void held_joins_begin(held_joins_t *joins, const Tf__Stamped *join, uint64_t until)
{
    held_join_t *held = memory_new(1, sizeof *held);
    held->until = until;
    map_put_pointer(&joins->by_connection, join->connection, held);
    held_joins_extend(joins, join);
}

void held_joins_extend(held_joins_t *joins, const Tf__Stamped *stamped)
{
    held_join_t *held = map_get_pointer(&joins->by_connection, stamped->connection);
    if (!held)
        return;
    vector_push(&held->commands, codec_copy(&stamped->base, &held->arena));
}

held_join_t *held_joins_take(held_joins_t *joins, uint64_t connection)
{
    held_join_t *held = map_get_pointer(&joins->by_connection, connection);
    if (held)
        map_remove(&joins->by_connection, connection);
    return held;
}

void held_join_free(held_join_t *join)
{
    if (!join)
        return;
    vector_free(&join->commands);
    arena_free(&join->arena);
    free(join);
}

void held_joins_free(held_joins_t *joins)
{
    for (map_entry_t *entry = NULL; (entry = map_next(&joins->by_connection, entry));)
        held_join_free(entry->pointer);
    map_free(&joins->by_connection);
}
