#include "base/text.h"
#include "model/world/mail/mail.h"
#include "model/world/mail/timer.h"
#include "model/world/players/panel.h"
#include "model/world/players/passport.h"
#include "model/world/players/presence.h"
#include "model/world/players/roles.h"
#include "model/world/players/scene.h"
#include "model/world/snapshot/reader.h"
#include "model/world/snapshot/run.h"
#include "model/world/table.h"

// NULL if there is none of that number.
static const tf_message *numbered(const messages_t *messages, uint64_t number)
{
    return number && number <= messages->count ? messages->items[number - 1] : NULL;
}

static bool read_messages(snapshot_reader_t *reader, messages_t *messages)
{
    for (run_reader_t run = run_of(reader->saved->messages); run_has_more(&run);) {
        uint64_t rank = run_get(&run), sender = run_get(&run);
        tf_value type = run_get_text(&run, TF_STRING), body = run_get_text(&run, TF_TABLE);
        tf_value payload_type = run_get_text(&run, TF_STRING), data = run_get_text(&run, TF_STRING);
        tf_payload payload = {payload_type.string, data.string, data.size};
        const tf_payload *attached = payload_type.size ? &payload : NULL;
        const tf_message *returned = numbered(messages, run_get(&run));
        if (run.broken || rank > RANK_OBJECT || (returned && returned->returned) ||
            !table_is_sound(body) ||
            !message_is_sound(type.string, body, attached, reader->problem))
            return refuse_damaged(reader, "messages");
        tf_message *message = message_new((rank_t)rank, sender, type.string, body, attached);
        message->returned = tf_message_retain(returned);
        vector_push(messages, message);
    }
    return true;
}

static bool read_letters(snapshot_reader_t *reader, const messages_t *messages, letters_t *letters)
{
    uint64_t to = 0, number = 0;
    for (run_reader_t run = run_of(reader->saved->letters); run_has_more(&run);) {
        run_get_delta(&run, &to);
        const tf_message *message = numbered(messages, run_get_delta(&run, &number));
        if (run.broken || !message)
            return refuse_damaged(reader, "letters");
        vector_reserve(letters, 1);
        vector_push(letters, (letter_t){tf_message_retain(message), to});
    }
    return true;
}

// Those of a part come in order, and take this world's next serials.
static bool read_timers(snapshot_reader_t *reader, const messages_t *messages)
{
    world_t *world = reader->world;
    for (run_reader_t run = run_of(reader->saved->timers); run_has_more(&run);) {
        slot_t owner = object_find(world, run_get(&run));
        uint64_t due = world->tick + run_get(&run);
        uint64_t serial = run_get(&run);
        if (!reader->part_ids)
            world->timers->serial = serial;
        const tf_message *message = numbered(messages, run_get(&run));
        if (run.broken || !owner || !message)
            return refuse_damaged(reader, "timers");
        timer_start(world, owner, due, message);
    }
    if (!reader->part_ids)
        world->timers->serial = reader->saved->timer_serial;
    return true;
}

static bool read_panel(snapshot_reader_t *reader, player_t *player, const Tf__Saved__Panel *saved)
{
    open_panel_t shown;
    slot_t owner = object_find(reader->world, saved->owner);
    if (!(owner || (saved->owner && reader->has_regions)) || !panel_read(saved, &shown))
        return false;
    if (owner)
        object_at(reader->world, owner)->flags |= HAS_SHOWN;
    return panel_show(reader->world, player, &shown);
}

static bool read_player(snapshot_reader_t *reader, const Tf__Saved__Player *saved,
                        const messages_t *messages)
{
    world_t *world = reader->world;
    slot_t slot = object_find(world, saved->id);
    if (!slot || object_at(world, slot)->flags & (IS_FIELD | IS_PLAYER) ||
        !text_is_line(saved->name, strlen(saved->name)) ||
        presence_find_exactly(world, saved->name))
        return false;
    player_t *player = presence_register(world, saved->name);
    presence_attach(world, player, slot, saved->name);
    const Tf__Saved__Passport *passport = saved->passport;
    if (passport)
        passport_set(world, player,
                     (passport_t){passport->origin, passport->revision, passport->journey,
                                  passport->field, passport->told});
    for (size_t i = 0; i < saved->n_held; i++) {
        int action = rules_find_action(world->rules, saved->held[i]);
        if (action >= 0)
            presence_set_held(world, player, player->held | UINT64_C(1) << action);
    }
    for (size_t i = 0; i < saved->n_waiting; i++) {
        const tf_message *message = numbered(messages, saved->waiting[i]);
        if (!message)
            return false;
        mail_keep(world, saved->id, message);
    }
    for (size_t i = 0; i < saved->n_roles; i++)
        if (!roles_add(world, player, saved->roles[i], reader->problem))
            return false;
    if (!table_is_sound(table_of(saved->scene)))
        return false;
    scene_set(world, player, table_of(saved->scene));
    for (size_t i = 0; i < saved->n_panels; i++)
        if (!read_panel(reader, player, saved->panels[i]))
            return false;
    return true;
}

static bool read_players(snapshot_reader_t *reader, const messages_t *messages)
{
    const Tf__Saved__World *saved = reader->saved;
    world_t *world = reader->world;
    if (saved->n_players && world->rules->player_kind == NO_KIND)
        return problem_set(reader->problem, "the world has players, so the game needs a 'player'");
    for (size_t i = 0; i < saved->n_players; i++)
        if (!read_player(reader, saved->players[i], messages))
            return refuse_damaged(reader, "players");
    for (size_t i = 0; i < saved->n_quitting; i++) {
        const tf_object *object = world_object(world, saved->quitting[i]);
        if (object && object->flags & IS_PLAYER)
            vector_push(&world->players->quitting, object->id);
    }
    return true;
}

bool read_mail(snapshot_reader_t *reader)
{
    messages_t *messages = &reader->messages;
    return read_messages(reader, messages) && read_players(reader, messages) &&
           read_letters(reader, messages, &reader->world->mail->letters) &&
           read_timers(reader, messages);
}

bool read_loose_letters(snapshot_reader_t *reader, letters_t *letters)
{
    return read_messages(reader, &reader->messages) &&
           read_letters(reader, &reader->messages, letters);
}
