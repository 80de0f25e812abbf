#include "model/history/why/changes.h"

#include "base/region_names.h"
#include "model/command/command.h"
#include "model/history/why/causes.h"
#include "model/json/dump.h"
#include "model/json/member.h"
#include "model/world/border.h"

static world_t *world_of(const change_search_t *search)
{
    return search->history->realm.world;
}

// The object as flat JSON, or NULL. No state can be named like one of the other keys.
static json_t *look(change_search_t *search)
{
    const tf_object *object = world_object(world_of(search), search->object);
    if (!object)
        return NULL;
    json_t *json = object_to_json(world_of(search), object);
    json_t *state = json_incref(json_object_get(json, "state"));
    if (!search->kind)
        search->kind = json_incref(json_object_get(json, "kind"));
    json_object_del(json, "id");
    json_object_del(json, "kind");
    json_object_del(json, "state");
    json_object_update_new(json, state);
    return json;
}

// The object that holds it, or 0 if it is on a field.
static tf_id holder_of(const json_t *object)
{
    const json_t *holder = json_object_get(object, "holder");
    return json_equal(holder, json_object_get(object, "field")) ? 0
                                                                : (tf_id)json_integer_value(holder);
}

json_t *changes_between(json_t *before, json_t *after)
{
    json_t *changes = json_object(), *value;
    const char *key;
    json_object_foreach (after, key, value)
        if (!json_equal(value, json_object_get(before, key)))
            json_object_set_new(
                changes, key,
                json_pack("{sO* sO}", "from", json_object_get(before, key), "to", value));
    if (after)
        json_object_foreach (before, key, value)
            if (!json_object_get(after, key))
                json_object_set_new(changes, key, json_pack("{sO}", "from", value));
    // A held object moves with its holder, which is not a change of its own.
    static const char *const place[] = {"field", "x", "y"};
    for (size_t i = 0; holder_of(before) && holder_of(after) && i < COUNT_OF(place); i++)
        json_object_del(changes, place[i]);
    if (json_object_get(changes, "field") && !holder_of(before) && !holder_of(after))
        json_object_del(changes, "holder");
    return changes;
}

static void omit_oldest(change_search_t *search)
{
    if (search->chapters.count <= search->most)
        return;
    size_t extra = search->chapters.count - search->most;
    chapter_t *chapters = search->chapters.items;
    for (size_t i = 0; i < extra; i++)
        json_decref(chapters[i].json);
    memmove(chapters, chapters + extra, search->most * sizeof *chapters);
    search->chapters.count = search->most;
    search->omitted += extra;
}

static void note_parent(void *context, tf_id object, tf_id parent)
{
    change_search_t *search = context;
    if (object == search->object)
        search->parent = parent;
}

static void note_pusher(void *context, tf_id object, tf_id pusher)
{
    change_search_t *search = context;
    if (object == search->object)
        search->pusher = pusher;
}

static stay_t *last_stay(const change_search_t *search)
{
    return &search->stays.items[search->stays.count - 1];
}

static void end_stay(change_search_t *search, json_t *final)
{
    stay_t *stay = last_stay(search);
    const char *toward = world_region_toward(world_of(search), search->object);
    const partner_t *partner = toward ? ledger_find(&search->history->realm.ledger, toward) : NULL;
    stay->has_ended = true;
    stay->ended_at = world_now(world_of(search));
    stay->final = json_incref(final);
    stay->toward = partner ? json_string(toward) : NULL;
    stay->parcels = partner ? partner->made.count : 0;
}

// Adds a chapter if the object has changed. `arrival` is the event if it was not there before.
static chapter_t *note_change(change_search_t *search, const char *arrival)
{
    json_t *before = search->present, *after = search->present = look(search);
    json_t *changes = changes_between(before, after);
    bool is_gone = before && !after;
    chapter_t chapter = {0};
    if (is_gone || json_object_size(changes))
        chapter.json = json_pack("{sI ss sO s[] s[]}", "tick",
                                 (json_int_t)world_now(world_of(search)), "event",
                                 is_gone  ? "removed"
                                 : before ? "changed"
                                          : arrival,
                                 "changes", changes, "turns", "players");
    if (is_gone || json_object_get(changes, "holder"))
        chapter.other = before ? holder_of(before) : search->parent;
    if (after && !before)
        vector_push(&search->stays, (stay_t){.first = search->omitted + search->chapters.count,
                                             .start = json_incref(after)});
    if (is_gone)
        end_stay(search, before);
    json_decref(changes);
    json_decref(before);
    if (!chapter.json)
        return NULL;
    if (search->chronicle->has_regions)
        json_object_set_new(chapter.json, "region", json_string(world_region(world_of(search))));
    if (search->chapters.count / 2 >= search->most)
        omit_oldest(search);
    vector_push(&search->chapters, chapter);
    last_stay(search)->end = search->omitted + search->chapters.count;
    return &search->chapters.items[search->chapters.count - 1];
}

static bool pass_tick(change_search_t *search, problem_t *problem)
{
    search->pusher = 0;
    if (!playback_next(&search->history->playback, problem))
        return false;
    chapter_t *chapter = note_change(search, "made");
    if (!chapter)
        return true;
    chapter->tick = world_now(world_of(search));
    chapter->other = chapter->other ? chapter->other : search->pusher;
    return true;
}

static bool pass_entry(change_search_t *search, const Tf__JournalEntry *entry, problem_t *problem)
{
    // Playing the entry frees it, and is also what checks it, so only its verb is kept.
    Tf__Command verb = {0};
    if (entry->what_case == TF__JOURNAL_ENTRY__WHAT_COMMAND)
        verb.verb_case = entry->command->verb_case;
    uint64_t sent_at;
    bool is_arrival = !search->present && entry_parcel_tick(entry, &sent_at);
    const history_t *from =
        is_arrival ? chronicle_find(search->chronicle, entry->command->parcel->from) : NULL;
    if (!playback_next(&search->history->playback, problem))
        return false;
    chapter_t *chapter =
        verb.verb_case ? note_change(search, is_arrival ? "arrived" : "made") : NULL;
    if (!chapter)
        return true;
    if (is_arrival) {
        last_stay(search)->from = from;
        last_stay(search)->sent_at = sent_at;
        return true;
    }
    json_object_set_new(chapter->json, "command", json_string(command_name(&verb)));
    const char *name = member_text(search->present, "name");
    if (name &&
        (verb.verb_case == TF__COMMAND__VERB_JOIN || verb.verb_case == TF__COMMAND__VERB_LEAVE))
        causes_add_player(chapter->json, name);
    return true;
}

// The parcel that founds a region is in no journal. The region begins at its sender's tick.
static void presume_founding(change_search_t *search)
{
    const history_t *founder = chronicle_find(search->chronicle, DEFAULT_REGION);
    stay_t *stay = last_stay(search);
    stay->from = founder == search->history ? NULL : founder;
    stay->sent_at = world_now(world_of(search));
    stay->is_presumed = true;
}

bool changes_find(change_search_t *search, problem_t *problem)
{
    playback_t *playback = &search->history->playback;
    playback->realm->host =
        (host_t){.context = search, .on_spawn = note_parent, .on_push = note_pusher};
    bool done = playback_restore(playback, playback->snapshots.items[0], problem);
    if (done && note_change(search, "present"))
        presume_founding(search);
    // Ids are never reused, so only an object that can leave can come back.
    while (done && !playback_is_over(playback) &&
           (search->present || !search->kind || search->chronicle->has_regions)) {
        const Tf__JournalEntry *entry = playback_peek(playback);
        done = entry ? pass_entry(search, entry, problem) : pass_tick(search, problem);
    }
    omit_oldest(search);
    return done;
}

void change_search_free(change_search_t *search)
{
    realm_clear(&search->history->realm); // its world has the search as its host
    search->history->realm.host = (host_t){0};
    vector_each (chapter, &search->chapters)
        json_decref(chapter->json);
    vector_each (stay, &search->stays) {
        json_decref(stay->start);
        json_decref(stay->final);
        json_decref(stay->toward);
    }
    vector_free(&search->chapters);
    vector_free(&search->stays);
    json_decref(search->present);
    json_decref(search->kind);
}
