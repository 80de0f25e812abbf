// The calls of player.h: what a client can ask of the world.
#include "model/world/player.h"

#include "base/text.h"
#include "model/world/almanac/almanac.h"
#include "model/world/border/dispatch.h"
#include "model/world/mail/mail.h"
#include "model/world/place/free_cell.h"
#include "model/world/place/sensors.h"
#include "model/world/players/panel.h"
#include "model/world/players/presence.h"
#include "model/world/secrets.h"
#include "model/world/store/field.h"
#include "model/world/store/object.h"

static player_t *need_online(const world_t *world, tf_id id, problem_t *problem)
{
    player_t *player = record_find(world, id);
    if (player && object_at(world, player->slot)->flags & IS_ONLINE)
        return player;
    problem_set(problem, "that player is not online");
    return NULL;
}

static void deliver(world_t *world, tf_id from, tf_id to, const char *type, tf_entry *entries,
                    size_t count)
{
    mail_post_owned(world, to, notice_new(world, RANK_COMMAND, from, type, entries, count));
    mail_check(world);
    dispatch_after_change(world);
}

// One in another region is taken to have it: the player waits there if it has not.
static bool start_has_room(world_t *world)
{
    const rules_t *rules = world->rules;
    const tf_object *start = world_object(world, world->declared[rules->start_layout]);
    tf_point point = rules->start;
    return world->object_count < LIMIT_OBJECTS &&
           (!start || !start->field->width ||
            place_find_free(world, start->field, 0, LIMIT_FIELD_SIDE, &point));
}

// `player` is the name's record, or NULL if it is new or has the listing `far`.
static tf_id admit(world_t *world, player_t *player, const Tf__Saved__Listing *far,
                   const char *name, problem_t *problem)
{
    if (world->rules->player_kind == NO_KIND)
        return problem_set(problem, "this game has no players");
    size_t size = strlen(name);
    if (!size || size > LIMIT_NAME_SIZE || !text_is_line(name, size))
        return problem_set(problem, "a name is one line of 1 to %d bytes", LIMIT_NAME_SIZE);
    if (!player && far)
        return problem_set(problem, "%s is in region '%s'", far->name,
                           world->almanac->regions.items[far->region].name);
    if (!player && !almanac_is_default(world))
        return problem_set(problem, "only the default region makes new players");
    if (!player && start_has_room(world)) {
        player = presence_register(world, name);
        presence_create(world, player, name);
    }
    const tf_object *object = player ? object_at(world, player->slot) : NULL;
    if (!object || (object->flags & IS_PARKED && !presence_unpark(world, player, HOW_JOIN)))
        return problem_set(problem, "there is no free cell for a player");
    if (!(object->flags & IS_ONLINE))
        presence_greet(world, player);
    tf_id id = object->id;
    notices_finish(world);
    dispatch_after_change(world);
    return id;
}

tf_id player_join(world_t *world, const char *name, problem_t *problem)
{
    return admit(world, presence_find(world, name), directory_find(world, name), name, problem);
}

tf_id player_join_exactly(world_t *world, const char *name, problem_t *problem)
{
    return admit(world, presence_find_exactly(world, name), directory_find_exactly(world, name),
                 name, problem);
}

void player_release_actions(world_t *world, tf_id player)
{
    const player_t *record = record_find(world, player);
    problem_t unused;
    for (uint64_t held = record ? record->held : 0; held; held &= held - 1)
        player_input(world, player,
                     &(input_t){.action = world->rules->actions[__builtin_ctzll(held)]}, &unused);
}

void player_quit(world_t *world, tf_id player)
{
    problem_t unused;
    const player_t *record = need_online(world, player, &unused);
    if (!record)
        return;
    player_release_actions(world, player);
    object_set_flag(world, object_at(world, record->slot), IS_ONLINE, false);
    vector_push(&world->players->quitting, player);
    almanac_note_change(world, player);
    deliver(world, player, player, "Quit", NULL, 0);
}

bool player_input(world_t *world, tf_id player, const input_t *input, problem_t *problem)
{
    player_t *record = need_online(world, player, problem);
    if (!record)
        return false;
    int action = rules_find_action(world->rules, input->action);
    if (action < 0)
        return problem_set(problem, "the game has no such action");

    bool is_click = strcmp(input->action, "click") == 0;
    const field_t *field = object_field(world, object_at(world, record->slot));
    tf_point cell = {0};
    if (is_click && !field_locate(field, input->x, input->y, &cell))
        return problem_set(problem, "that cell is outside the field");
    const tf_object *clicked = is_click ? world_object(world, input->object) : NULL;
    bool in_reach = clicked && world_location(world, clicked).field == field->id;
    if (in_reach && secrets_concern(world, clicked)) { // or a client could probe by guessing ids
        onlooker_t onlooker = secrets_onlooker(world, object_at(world, record->slot));
        in_reach = secrets_show(world, &onlooker, clicked);
    }
    if (!is_click) {
        uint64_t bit = UINT64_C(1) << action;
        presence_set_held(world, record, input->down ? record->held | bit : record->held & ~bit);
    }
    tf_entry entries[] = {
        {tf_string("action"), tf_string(input->action)},
        {tf_string("down"), tf_boolean(input->down)},
        {tf_string("object"), in_reach ? tf_integer((int64_t)input->object) : tf_nil()},
        {tf_string("x"), tf_integer(cell.x)},
        {tf_string("y"), tf_integer(cell.y)},
    };
    deliver(world, player, player, "Input", entries, is_click ? COUNT_OF(entries) : 2);
    return true;
}

static bool is_typed_line(const char *text, problem_t *problem)
{
    size_t size = strlen(text);
    if (size > LIMIT_CHAT_SIZE)
        return problem_set(problem, "a line is over the limit of %d bytes", LIMIT_CHAT_SIZE);
    return text_is_line(text, size) ||
           problem_set(problem, "a line must be valid UTF-8 with no control characters");
}

bool player_chat(world_t *world, tf_id player, const char *text, problem_t *problem)
{
    if (!need_online(world, player, problem) || !is_typed_line(text, problem))
        return false;
    deliver(world, player, player, "Chat", &(tf_entry){tf_string("text"), tf_string(text)}, 1);
    return true;
}

static bool is_true(tf_value value)
{
    return value.type == TF_BOOLEAN && value.boolean;
}

bool player_answer(world_t *world, tf_id player, const answer_t *answer, problem_t *problem)
{
    player_t *record = need_online(world, player, problem);
    if (!record)
        return false;
    const open_panel_t *shown = panel_find(record, answer->panel);
    if (!shown || shown->serial != answer->serial)
        return problem_set(problem, "that panel is no longer open");
    const tf_panel *panel = &shown->panel;
    if (panel->style == TF_HUD && (!panel->choice_count || answer->dismiss))
        return problem_set(problem, "a HUD takes no answer");

    if (answer->dismiss) {
        deliver(world, player, shown->owner, "Dismissed",
                &(tf_entry){tf_string("panel"), tf_string(panel->id)}, 1);
    } else {
        if (answer->choice ? answer->choice > panel->choice_count : !panel->entry)
            return problem_set(problem, "that choice is not on offer");
        if (answer->choice && is_true(panel_detail(shown, answer->choice, "disabled")))
            return problem_set(problem, "that choice is disabled");
        const char *typed = answer->text ? answer->text : "";
        if (!answer->choice && !is_typed_line(typed, problem))
            return false;
        tf_entry entries[] = {
            {tf_string("choice"), answer->choice ? tf_integer(answer->choice) : tf_nil()},
            {tf_string("key"),
             answer->choice ? panel_detail(shown, answer->choice, "key") : tf_nil()},
            {tf_string("panel"), tf_string(panel->id)},
            {tf_string("text"),
             tf_string(answer->choice ? panel->choices[answer->choice - 1] : typed)},
        };
        deliver(world, player, shown->owner, "Answer", entries, COUNT_OF(entries));
    }
    if (answer->dismiss || (panel->style != TF_HUD && !is_true(panel_detail(shown, 0, "stays"))))
        panel_close(world, record, shown);
    return true;
}

const open_panel_t *player_panel(const world_t *world, tf_id player, size_t index)
{
    const player_t *record = record_find(world, player);
    return record && index < record->panels.count ? record->panels.items[index] : NULL;
}
