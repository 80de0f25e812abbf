#include "model/world/border/loading.h"

#include "model/world/almanac/almanac.h"
#include "model/world/border/owners.h"
#include "model/world/mail/mail.h"
#include "model/world/mail/timer.h"
#include "model/world/place/place.h"
#include "model/world/players/passport.h"
#include "model/world/players/presence.h"
#include "model/world/snapshot/part.h"
#include "model/world/store/field.h"
#include "model/world/store/news_log.h"
#include "model/world/store/object.h"
#include "schema/codec.h"

// All that goes with one departure.
typedef struct {
    objects_t objects;
    letters_t letters;
} departing_load_t;

// Sets the `scratch` of each object to the load's number.
static void list_objects(world_t *world, slot_t root, departing_load_t *load, uint32_t number)
{
    vector_push(&load->objects, object_at(world, root));
    if (object_at(world, root)->flags & IS_FIELD)
        presence_read_parked(world, root, &load->objects);
    for (size_t i = 0; i < load->objects.count; i++) {
        slot_t slot = slot_of(world, load->objects.items[i]);
        object_at(world, slot)->scratch = number;
        mail_take_kept(world, object_at(world, slot)->id, &load->letters);
        holder_read_contents(world, slot, &load->objects);
    }
}

// One pass serves all the loads, since most letters are for none of them.
static void take_letters(world_t *world, departing_load_t *loads)
{
    mail_t *mail = world->mail;
    mail->checked = 0;
    vector_each (letter, &mail->letters) {
        letter_t taken = *letter;
        letter->message = NULL; // or it would be released twice if memory ran out
        uint32_t number = object_at(world, object_find(world, taken.to))->scratch;
        if (number)
            vector_push(&loads[number - 1].letters, taken);
        else
            mail->letters.items[mail->checked++] = taken;
    }
    mail->letters.count = mail->checked;
}

static void send_load(world_t *world, departure_t *departure, departing_load_t *load)
{
    vector_each (object, &load->objects)
        if ((*object)->flags & IS_PLAYER)
            passport_stamp(world, record_at(world, slot_of(world, *object)), departure->region);
    buffer_t bytes = {0};
    part_write(world, &load->objects, &load->letters, &bytes);
    Tf__Cargo__Load item = TF__CARGO__LOAD__INIT;
    item.objects = codec_binary(buffer_bytes(&bytes));
    item.trails = arena_new(&world->almanac->arena, load->objects.count, sizeof *item.trails);
    vector_each (object, &load->objects) {
        item.trails[item.n_trails++] = trail_leave(world, (*object)->id, departure->region);
        cargo_queue_list_object(world, departure->region, *object);
        if ((*object)->flags & IS_PLAYER)
            directory_note_moved(world, object_name(world, *object));
    }
    bool is_field = object_at(world, departure->slot)->flags & IS_FIELD;
    item.itinerary = is_field ? NULL : &departure->itinerary;
    Tf__Cargo__Cargo cargo = TF__CARGO__CARGO__INIT;
    cargo.loads = &(Tf__Cargo__Load *){&item};
    cargo.n_loads = 1;
    cargo_queue_add(world, departure->region, &cargo);
    if (is_field)
        cargo_queue_seal(world, departure->region);
    vector_free(&bytes);
}

// A sensor has its rectangle from the map that placed it, so only while that is in its region.
static void drop_field(world_t *world, field_t *field)
{
    for (size_t i = 0; i < field->layout->placement_count; i++)
        if (object_find(world, field->placed[i]))
            place_set_area(world, object_find(world, field->placed[i]), 1, 1);
    field_destroy(world, field);
}

// Unlike a removal, it leaves panels open and players whole.
static void drop_object(world_t *world, slot_t slot)
{
    tf_object *object = object_at(world, slot);
    player_t *player = record_at(world, slot);
    timers_cancel_all(world, slot);
    place_set_area(world, slot, 1, 1);
    if (player) {
        presence_detach(world, player);
        presence_unregister(world, player);
    }
    if (object->flags & IS_FIELD)
        drop_field(world, object->field);
    news_note_departure(world, object);
    object_destroy(world, slot);
}

// Returns whether any of its objects may own a panel.
static bool drop_load(world_t *world, departing_load_t *load)
{
    bool has_shown = false;
    vector_each (object, &load->objects) {
        object_at(world, slot_of(world, *object))->scratch = 0;
        has_shown |= (*object)->flags & HAS_SHOWN;
        place_move(world, slot_of(world, *object), (place_t){0}, HOW_UNTOLD);
    }
    vector_each (object, &load->objects)
        drop_object(world, slot_of(world, *object));
    vector_free(&load->objects);
    letters_free(&load->letters);
    return has_shown;
}

void loading_run(world_t *world)
{
    almanac_t *almanac = world->almanac;
    size_t count = almanac->departures.count;
    if (!count)
        return;
    departing_load_t *loads = arena_new(&almanac->arena, count, sizeof *loads);
    for (size_t i = 0; i < count; i++)
        list_objects(world, almanac->departures.items[i].slot, &loads[i], (uint32_t)i + 1);
    take_letters(world, loads);
    bool has_shown = false;
    for (size_t i = 0; i < count; i++) {
        send_load(world, &almanac->departures.items[i], &loads[i]);
        has_shown |= drop_load(world, &loads[i]);
    }
    if (has_shown)
        owners_note_departed(world);
    almanac->departures.count = almanac->changed.count = 0;
    arena_reset(&almanac->arena);
}
