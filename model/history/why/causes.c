#include "model/history/why/causes.h"

#include "model/json/dump.h"
#include "model/json/member.h"
#include "model/world/border.h"

enum {
    DEEPEST = 6,     // turns, one behind another
    MOST_TURNS = 24, // for one change
    MOST_MAIL = 16,  // shown for one turn
};

// The turn in which a message was sent.
typedef struct {
    history_t *history; // NULL if that region's is not at hand
    uint64_t tick;
} origin_t;

typedef struct {
    const chronicle_t *chronicle;
    suspect_turns_t *further; // NULL at the last step back
    map_t origins;            // of the mail that the present suspects have, by its address
    arena_t arena;            // owns them
} inquiry_t;

void causes_add_player(json_t *chapter, const char *name)
{
    json_t *players = json_object_get(chapter, "players");
    for (size_t i = 0; i < json_array_size(players); i++)
        if (strcmp(json_string_value(json_array_get(players, i)), name) == 0)
            return;
    json_array_append_new(players, text_to_json(name));
}

static const char *player_name(tf_about about)
{
    return about.id == about.field ? NULL : about.name;
}

static void describe(const world_t *world, const tf_object *object, json_t *json)
{
    tf_about about = world_describe(world, object);
    json_object_set_new(json, "kind", text_to_json(about.kind));
    if (about.name)
        json_object_set_new(json, "name", text_to_json(about.name));
}

// The engine's notices are sent on account of the object that they name.
static tf_id source_of(const tf_message *message)
{
    static const char *const notices[] = {"Entered", "Left", "Pushed", "ObjectAdded",
                                          "ObjectRemoved"};
    tf_value named = tf_table_get(tf_message_body(message), "object");
    for (size_t i = 0; named.type == TF_INTEGER && i < COUNT_OF(notices); i++)
        if (strcmp(tf_message_type(message), notices[i]) == 0)
            return (tf_id)named.integer;
    return tf_message_sender(message);
}

static bool has_turn(const json_t *turns, const suspect_turn_t *suspect)
{
    for (size_t i = 0; i < json_array_size(turns); i++) {
        const json_t *turn = json_array_get(turns, i);
        const char *region = member_text(turn, "region");
        if ((tf_id)member_integer(turn, "id") == suspect->object &&
            (uint64_t)member_integer(turn, "tick") == suspect->tick &&
            (!region || strcmp(region, world_region(suspect->history->realm.world)) == 0))
            return true;
    }
    return false;
}

static json_t *read_mail(const inquiry_t *inquiry, const suspect_turn_t *suspect)
{
    world_t *world = suspect->history->realm.world;
    json_t *mail = json_array();
    tf_inbox inbox = world_inbox(world, suspect->object);
    for (size_t i = 0; i < inbox.count && i < MOST_MAIL; i++) {
        json_t *message = message_to_json(inbox.messages[i]);
        json_array_append_new(mail, message);
        tf_id source = source_of(inbox.messages[i]);
        if (!source || source == suspect->object)
            continue;
        json_t *about = json_pack("{sI}", "id", (json_int_t)source);
        json_object_set_new(message, "source", about);
        const tf_object *object = world_object(world, source);
        if (object)
            describe(world, object, about);
        const char *player = object ? player_name(world_describe(world, object)) : NULL;
        if (player)
            causes_add_player(suspect->chapter, player);
        const origin_t *far = map_get_pointer(&inquiry->origins, (uintptr_t)inbox.messages[i]);
        origin_t origin = far ? *far : (origin_t){suspect->history, suspect->tick - 1};
        if (inquiry->further && origin.history)
            vector_push(inquiry->further, (suspect_turn_t){origin.history, origin.tick, source,
                                                           suspect->chapter, about});
    }
    return mail;
}

// The world is about to run the suspect's tick.
static void look_into(const inquiry_t *inquiry, const suspect_turn_t *suspect)
{
    world_t *world = suspect->history->realm.world;
    const tf_object *object = world_object(world, suspect->object);
    json_t *turns = json_object_get(suspect->chapter, "turns");
    if (!object)
        return;
    if (suspect->about)
        describe(world, object, suspect->about);
    if (json_array_size(turns) >= MOST_TURNS || has_turn(turns, suspect))
        return;
    const char *player = player_name(world_describe(world, object));
    bool is_subject = !json_array_size(turns) && !suspect->about;
    tf_inbox inbox = world_inbox(world, suspect->object);
    bool has_command = false;
    for (size_t i = 0; i < inbox.count; i++)
        has_command |=
            !source_of(inbox.messages[i]) || source_of(inbox.messages[i]) == suspect->object;
    if (player && (!is_subject || has_command))
        causes_add_player(suspect->chapter, player);

    json_t *turn = json_pack("{sI sI sI}", "tick", (json_int_t)suspect->tick, "id",
                             (json_int_t)suspect->object, "mail_count", (json_int_t)inbox.count);
    describe(world, object, turn);
    if (inquiry->chronicle->has_regions)
        json_object_set_new(turn, "region", json_string(world_region(world)));
    json_object_set_new(turn, "mail", read_mail(inquiry, suspect));
    json_array_append_new(turns, turn);
}

// By region and tick, and within one the changed object first.
static int compare_suspects(const void *a, const void *b)
{
    const suspect_turn_t *left = a, *right = b;
    if (left->history != right->history)
        return strcmp(left->history->region, right->history->region);
    if (left->tick != right->tick)
        return COMPARE(left->tick, right->tick);
    if (!left->about != !right->about)
        return left->about ? 1 : -1;
    return COMPARE(left->object, right->object);
}

// Gives the origin to all that the suspects have been sent since the last call.
static void note_origin(inquiry_t *inquiry, const suspect_turn_t *suspects, size_t count,
                        origin_t origin)
{
    origin_t *kept = arena_copy(&inquiry->arena, &origin, sizeof origin);
    for (size_t i = 0; i < count; i++) {
        tf_inbox inbox = world_inbox(suspects[i].history->realm.world, suspects[i].object);
        for (size_t k = 0; k < inbox.count; k++)
            if (!map_get(&inquiry->origins, (uintptr_t)inbox.messages[k]))
                map_put_pointer(&inquiry->origins, (uintptr_t)inbox.messages[k], kept);
    }
}

// Goes to just before the tick that the suspects share, and sees which parcel brings which mail.
static bool approach(inquiry_t *inquiry, const suspect_turn_t *suspects, size_t count,
                     problem_t *problem)
{
    playback_t *playback = &suspects->history->playback;
    uint64_t before = suspects->tick - 1;
    if (inquiry->chronicle->histories.count == 1)
        return playback_seek(playback, before, problem);
    position_t first = playback->snapshots.items[0];
    bool done = before == first.tick ? playback_restore(playback, first, problem)
                                     : playback_seek(playback, before - 1, problem) &&
                                           playback_next(playback, problem);
    map_clear(&inquiry->origins);
    arena_reset(&inquiry->arena);
    for (const Tf__JournalEntry *entry; done && (entry = playback_peek(playback));) {
        origin_t far = {0};
        bool is_parcel = entry_parcel_tick(entry, &far.tick);
        if (is_parcel) {
            far.history = chronicle_find(inquiry->chronicle, entry->command->parcel->from);
            note_origin(inquiry, suspects, count, (origin_t){suspects->history, before});
        }
        if ((done = playback_next(playback, problem)) && is_parcel)
            note_origin(inquiry, suspects, count, far);
    }
    return done;
}

static bool step_back(inquiry_t *inquiry, suspect_turns_t *suspects, problem_t *problem)
{
    vector_sort(suspects, compare_suspects);
    for (size_t start = 0, end = 0; start < suspects->count; start = end) {
        const suspect_turn_t *first = &suspects->items[start];
        while (end < suspects->count && suspects->items[end].history == first->history &&
               suspects->items[end].tick == first->tick)
            end++;
        const playback_t *playback = &first->history->playback;
        if (first->tick <= playback->snapshots.items[0].tick || first->tick > playback->last.tick)
            continue;
        if (!approach(inquiry, first, end - start, problem))
            return false;
        for (size_t i = start; i < end; i++)
            look_into(inquiry, &suspects->items[i]);
    }
    return true;
}

bool causes_follow(const chronicle_t *chronicle, suspect_turns_t *suspects, problem_t *problem)
{
    inquiry_t inquiry = {.chronicle = chronicle};
    bool done = true;
    for (int depth = 1; done && suspects->count; depth++) {
        suspect_turns_t further = {0};
        inquiry.further = depth < DEEPEST ? &further : NULL;
        done = step_back(&inquiry, suspects, problem);
        vector_free(suspects);
        *suspects = further;
    }
    vector_free(suspects);
    map_free(&inquiry.origins);
    arena_free(&inquiry.arena);
    return done;
}
