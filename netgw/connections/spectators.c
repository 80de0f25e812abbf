#include "netgw/connections/spectators.h"

#include "netgw/connections/connection.h"
#include "netgw/connections/crossing.h"
#include "netgw/connections/regions.h"
#include "schema/codec.h"

void spectators_take_fields(region_t *region, const Tf__FieldList *list)
{
    map_clear(&region->fields);
    for (size_t i = 0; i < list->n_fields; i++)
        map_put(&region->fields, list->fields[i]->id, (uint64_t)list->fields[i]->layout + 1);
    region->has_start = list->has_start;
    region->gateway->fields_have_changed = true;
}

// Nobody is led to a region that is not heard: a window could not step past it to the next field.
static bool can_be_watched(const region_t *region)
{
    return !region->trouble && region->fields.count;
}

region_t *spectators_first_region(const gateway_t *gateway)
{
    region_t *first = NULL;
    vector_each (region, &gateway->regions)
        if (can_be_watched(*region) && (!first || (*region)->has_start))
            first = *region;
    return first ? first : regions_default(gateway);
}

static region_t *region_of_field(const gateway_t *gateway, uint64_t field)
{
    vector_each (region, &gateway->regions)
        if (can_be_watched(*region) && map_get(&(*region)->fields, field))
            return *region;
    return NULL;
}

static void move(gateway_t *gateway, connection_t *connection, region_t *region)
{
    if (!region || region == connection->region)
        return;
    connection_leave(connection, false);
    crossing_begin(gateway, connection, region, 0);
}

static void send_look(const connection_t *connection)
{
    Tf__Command command = TF__COMMAND__INIT;
    command.verb_case = TF__COMMAND__VERB_LOOK;
    command.look = (Tf__Look *)&connection->look;
    if (connection->stage != CONNECTION_ENDED)
        link_command(connection->region->link, connection->stamp, &command);
}

void spectators_look(gateway_t *gateway, connection_t *connection, const Tf__Look *look)
{
    connection->look = *look;
    connection->look.base = (ProtobufCMessage){.descriptor = &tf__look__descriptor};
    move(gateway, connection, region_of_field(gateway, look->field));
    send_look(connection);
}

static int compare_fields(const void *left, const void *right)
{
    return COMPARE((*(Tf__FieldName *const *)left)->id, (*(Tf__FieldName *const *)right)->id);
}

typedef VECTOR(Tf__FieldName *) field_names_t;

static void add_fields(field_names_t *names, const region_t *region, arena_t *arena)
{
    for (const map_entry_t *entry = NULL; (entry = map_next(&region->fields, entry));) {
        Tf__FieldName *name = codec_new(&tf__field_name__descriptor, arena);
        name->id = entry->key;
        name->layout = (uint32_t)(entry->value - 1);
        vector_push(names, name);
    }
}

// The order is the same in every region, so that going to the next field comes round to them all.
void spectators_splice_reset(const region_t *region, bytes_t packed, buffer_t *frame)
{
    arena_t arena = {0};
    const Tf__Report *report = codec_unpack(&tf__report__descriptor, packed, &arena, SIZE_MAX);
    Tf__Reset *reset = report && report->focus ? report->focus->reset : NULL;
    if (reset) {
        field_names_t names = {0};
        for (size_t i = 0; i < reset->n_fields; i++)
            vector_push(&names, reset->fields[i]);
        vector_each (other, &region->gateway->regions)
            if (*other != region && can_be_watched(*other))
                add_fields(&names, *other, &arena);
        vector_sort(&names, compare_fields);
        reset->fields = names.items;
        reset->n_fields = names.count;
        codec_pack(frame, &report->base);
        vector_free(&names);
    } else {
        buffer_append(frame, packed.data, packed.size);
    }
    arena_free(&arena);
}

// NULL if it may stay where it is.
static region_t *better_region(const gateway_t *gateway, const connection_t *connection)
{
    const region_t *region = connection->region;
    region_t *wanted = region_of_field(gateway, connection->look.field);
    if (wanted)
        return wanted;
    bool has_nothing = region->trouble ? !connection->field : !region->fields.count;
    region_t *first = spectators_first_region(gateway);
    return has_nothing && can_be_watched(first) ? first : NULL;
}

static void review(gateway_t *gateway, connection_t *connection)
{
    region_t *region = better_region(gateway, connection);
    if (region && region != connection->region) {
        move(gateway, connection, region);
        if (connection->look.field)
            send_look(connection);
    } else if (connection->in_step) {
        connection_resync(connection);
    }
}

void spectators_review(gateway_t *gateway)
{
    if (!gateway->fields_have_changed || !regions_are_several(gateway))
        return;
    gateway->fields_have_changed = false;
    vector_each (connection, &gateway->connections)
        if (connection_has_greeted(*connection) && connection_watches(gateway, *connection))
            review(gateway, *connection);
}
