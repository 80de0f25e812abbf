#include "model/world/mail/mail.h"
#include "model/world/mail/timer.h"
#include "model/world/players/panel.h"
#include "model/world/players/record.h"
#include "model/world/settle/references.h"
#include "model/world/snapshot.h"
#include "model/world/snapshot/almanac.h"
#include "model/world/snapshot/looks.h"
#include "model/world/snapshot/part.h"
#include "model/world/snapshot/run.h"
#include "model/world/snapshot/write_kinds.h"
#include "model/world/store/field.h"
#include "model/world/store/object.h"
#include "schema/snapshot.pb-c.h"

// It owns all that is allocated, so that all can be freed if memory runs out.
typedef struct {
    const world_t *world;
    buffer_t *bytes;
    snapshot_sketch_t *sketch; // or NULL
    arena_t arena;
    buffer_t messages, letters, timers;
    buffer_t edits; // these three are for the field that is being written
    tile_changes_t cell_edits;
    objects_t walled_in;
    uint64_t message_count;
    map_t shared_messages; // by address, or in a part by hash: their numbers

    // Only for a part:
    const objects_t *objects;
    const letters_t *its_letters;
    messages_t written;
    VECTOR(timer_entry_t) its_timers;
} snapshot_writer_t;

static ProtobufCBinaryData bytes_of(tf_value value)
{
    return codec_binary((bytes_t){value.table, value.size});
}

static void *new_list(snapshot_writer_t *writer, size_t count)
{
    return arena_new(&writer->arena, count, sizeof(void *));
}

static ProtobufCBinaryData write_edits(snapshot_writer_t *writer, const field_t *field)
{
    buffer_t *run = &writer->edits;
    run->count = 0;
    for (uint32_t cell = 0; field_next_flagged(field, CELL_PINNED | CELL_EDITED, &cell); cell++) {
        writer->cell_edits.count = 0;
        field_read_edits(field, cell, &writer->cell_edits);
        vector_each (edit, &writer->cell_edits)
            run_put(run, (uint64_t)edit->location.x, (uint64_t)edit->location.y, edit->layer,
                    edit->gid);
    }
    return codec_binary((bytes_t){arena_copy(&writer->arena, run->items, run->count), run->count});
}

static Tf__Saved__Placement *write_placement(snapshot_writer_t *writer, const field_t *field,
                                             size_t index)
{
    const placement_t *placement = &field->layout->placements[index];
    Tf__Saved__Placement *saved = codec_new(&tf__saved__placement__descriptor, &writer->arena);
    saved->key = placement->key;
    saved->object = field->placed[index];
    saved->kind = (char *)writer->world->rules->kinds[placement->kind].name;
    saved->x = placement->x;
    saved->y = placement->y;
    saved->width = placement->width;
    saved->height = placement->height;
    saved->state = bytes_of(placement->state);
    saved->references = bytes_of(references_resolve(field, index, &writer->arena));
    return saved;
}

static Tf__Saved__Field *write_field(snapshot_writer_t *writer, const field_t *field)
{
    const layout_t *layout = field->layout;
    Tf__Saved__Field *saved = codec_new(&tf__saved__field__descriptor, &writer->arena);
    saved->id = field->id;
    saved->layout = (char *)layout->name;
    saved->is_copy = field->is_copy;
    saved->layers = new_list(writer, saved->n_layers = layout->layer_count);
    for (size_t i = 0; i < layout->layer_count; i++)
        saved->layers[i] = (char *)layout->layers[i].name;
    saved->edits = write_edits(writer, field);
    writer->walled_in.count = 0;
    field_read_walled_in(writer->world, field, &writer->walled_in);
    saved->walled_in = arena_new(&writer->arena, writer->walled_in.count, sizeof *saved->walled_in);
    vector_each (object, &writer->walled_in)
        saved->walled_in[saved->n_walled_in++] = (*object)->id;
    if (writer->objects)
        ids_sort(&(ids_t){.items = saved->walled_in, .count = saved->n_walled_in}, 0);

    saved->placements = new_list(writer, saved->n_placements = layout->placement_count);
    for (size_t i = 0; i < layout->placement_count; i++)
        saved->placements[i] = write_placement(writer, field, i);
    return saved;
}

// Returns its number. A message that many hold is written once. Whether equal ones share an address
// depends on when the world was last read, which a part must not show.
// NOLINTNEXTLINE(misc-no-recursion): a message that is returned returns none itself
static uint64_t write_message(snapshot_writer_t *writer, const tf_message *message)
{
    bool is_part = writer->objects, is_shared = is_part || message->references > 1;
    uint64_t key = is_part ? message_hash(message) : (uintptr_t)message;
    uint64_t number = is_shared ? map_get(&writer->shared_messages, key) : 0;
    if (number && (!is_part || message_equal(message, writer->written.items[number - 1])))
        return number;
    uint64_t returned = message->returned ? write_message(writer, message->returned) : 0;
    buffer_t *run = &writer->messages;
    tf_payload payload = message_payload(message);
    run_put(run, message->rank, message->sender);
    run_put_text(run, tf_message_type(message), message->type_size);
    run_put_text(run, tf_message_body(message).table, message->body_size);
    run_put_text(run, payload.type, strlen(payload.type));
    run_put_text(run, payload.data, payload.size);
    run_put(run, returned);
    number = ++writer->message_count;
    if (is_shared)
        map_put(&writer->shared_messages, key, number);
    if (is_part)
        vector_push(&writer->written, message);
    return number;
}

static ProtobufCBinaryData write_letters(snapshot_writer_t *writer, const letters_t *letters)
{
    uint64_t last_to = 0, last_message = 0;
    vector_each (letter, letters) {
        uint64_t message = write_message(writer, letter->message);
        run_put(&writer->letters, run_delta(letter->to, &last_to),
                run_delta(message, &last_message));
    }
    return codec_binary(buffer_bytes(&writer->letters));
}

static ProtobufCBinaryData write_timers(snapshot_writer_t *writer, const timer_entry_t *entries,
                                        size_t count)
{
    const world_t *world = writer->world;
    for (const timer_entry_t *entry = entries; count--; entry++)
        run_put(&writer->timers, object_at(world, timer_owner(entry->timer))->id,
                entry->due - world->tick, entry->serial,
                write_message(writer, entry->timer->message));
    return codec_binary(buffer_bytes(&writer->timers));
}

static Tf__Saved__Passport *write_passport(snapshot_writer_t *writer, const passport_t *passport)
{
    Tf__Saved__Passport *saved = codec_new(&tf__saved__passport__descriptor, &writer->arena);
    saved->origin = passport->origin;
    saved->revision = passport->revision;
    saved->journey = passport->journey;
    saved->field = passport->field;
    saved->told = passport->told;
    return saved;
}

static Tf__Saved__Player *write_player(snapshot_writer_t *writer, const player_t *player)
{
    const world_t *world = writer->world;
    const tf_object *object = object_at(world, player->slot);
    Tf__Saved__Player *saved = codec_new(&tf__saved__player__descriptor, &writer->arena);
    saved->id = object->id;
    saved->name = (char *)object_name(world, object);
    saved->held = new_list(writer, (size_t)__builtin_popcountll(player->held));
    for (uint64_t held = player->held; held; held &= held - 1)
        saved->held[saved->n_held++] = (char *)world->rules->actions[__builtin_ctzll(held)];
    tf_inbox kept = mail_kept(world, object->id);
    saved->waiting =
        arena_new(&writer->arena, saved->n_waiting = kept.count, sizeof *saved->waiting);
    for (size_t i = 0; i < kept.count; i++)
        saved->waiting[i] = write_message(writer, kept.messages[i]);
    saved->roles = player->roles.items;
    saved->n_roles = player->roles.count;
    saved->scene = bytes_of(player->scene);
    saved->panels = new_list(writer, player->panels.count);
    vector_each (panel, &player->panels)
        saved->panels[saved->n_panels++] = panel_write(*panel, &writer->arena);
    saved->passport = player->passport.origin ? write_passport(writer, &player->passport) : NULL;
    return saved;
}

static void write_world(void *context)
{
    snapshot_writer_t *writer = context;
    const world_t *world = writer->world;
    Tf__Saved__World saved = TF__SAVED__WORLD__INIT;
    saved.seed = world->seed;
    saved.tick = world->tick;
    saved.time = world->time;
    saved.last_id = world->last_id;
    saved.quitting = world->players->quitting.items;
    saved.n_quitting = world->players->quitting.count;
    saved.timer_serial = world->timers->serial;

    saved.fields = new_list(writer, world->fields.count);
    vector_each (field, &world->fields)
        saved.fields[saved.n_fields++] = write_field(writer, *field);
    saved.players = new_list(writer, world->players->records.count);
    vector_each (player, &world->players->records)
        saved.players[saved.n_players++] = write_player(writer, *player);
    write_looks(world, NULL, &saved, &writer->arena);
    saved.almanac = write_almanac(world, &writer->arena);
    saved.letters = write_letters(writer, &world->mail->letters);
    saved.timers = write_timers(writer, world->timers->heap.items, world->timers->heap.count);
    saved.messages = codec_binary(buffer_bytes(&writer->messages));
    codec_pack(writer->bytes, &saved.base);
    snapshot_write_kinds(world, writer->bytes, writer->sketch);
}

static int compare_serials(const void *left, const void *right)
{
    return COMPARE(((const timer_entry_t *)left)->serial, ((const timer_entry_t *)right)->serial);
}

static void write_part(void *context)
{
    snapshot_writer_t *writer = context;
    const world_t *world = writer->world;
    Tf__Saved__World saved = TF__SAVED__WORLD__INIT;
    saved.tick = world->tick;
    saved.fields = new_list(writer, 1);
    saved.players = new_list(writer, writer->objects->count);
    vector_each (object, writer->objects) {
        const extra_t *extra = object_peek_extra(world, slot_of(world, *object));
        if ((*object)->flags & IS_FIELD)
            saved.fields[saved.n_fields++] = write_field(writer, (*object)->field);
        if (extra->player)
            saved.players[saved.n_players++] = write_player(writer, extra->player);
        for (const object_timer_t *timer = extra->timers; timer; timer = timer->next)
            vector_push(&writer->its_timers, world->timers->heap.items[timer->index]);
    }
    vector_sort(&writer->its_timers, compare_serials);
    write_looks(world, writer->objects, &saved, &writer->arena);
    saved.letters = write_letters(writer, writer->its_letters);
    saved.timers = write_timers(writer, writer->its_timers.items, writer->its_timers.count);
    saved.messages = codec_binary(buffer_bytes(&writer->messages));
    codec_pack(writer->bytes, &saved.base);
    snapshot_write_kinds_of(world, writer->objects, writer->bytes, &writer->arena);
}

static void run_writer(void (*write)(void *context), snapshot_writer_t writer)
{
    bool had_memory = memory_try(write, &writer);
    vector_free(&writer.messages);
    vector_free(&writer.letters);
    vector_free(&writer.timers);
    vector_free(&writer.edits);
    vector_free(&writer.cell_edits);
    vector_free(&writer.walled_in);
    vector_free(&writer.written);
    vector_free(&writer.its_timers);
    map_free(&writer.shared_messages);
    arena_free(&writer.arena);
    if (!had_memory)
        memory_exhausted();
}

void snapshot_write(const world_t *world, buffer_t *bytes)
{
    run_writer(write_world, (snapshot_writer_t){.world = world, .bytes = bytes});
}

void snapshot_sketch(const world_t *world, snapshot_sketch_t *sketch)
{
    sketch->is_in_use = true;
    run_writer(write_world,
               (snapshot_writer_t){.world = world, .bytes = &sketch->bytes, .sketch = sketch});
    sketch->likely_size += sketch->bytes.count;
}

static int compare_objects(const void *left, const void *right)
{
    const tf_object *a = *(const tf_object *const *)left, *b = *(const tf_object *const *)right;
    return a->kind != b->kind ? COMPARE(a->kind, b->kind) : COMPARE(a->id, b->id);
}

void part_write(const world_t *world, objects_t *objects, letters_t *letters, buffer_t *bytes)
{
    vector_sort(objects, compare_objects);
    letters_sort(letters);
    run_writer(write_part,
               (snapshot_writer_t){
                   .world = world, .bytes = bytes, .objects = objects, .its_letters = letters});
}
