#include "model/world/players/panel.h"

#include "model/world/display/table.h"
#include "model/world/store/hash.h"
#include "model/world/table.h"
#include "schema/codec.h"

static bool is_grid(tf_value detail)
{
    tf_value columns = tf_table_get(detail, "grid");
    return columns.type == TF_FLOAT ? columns.number > 0
                                    : columns.type == TF_INTEGER && columns.integer > 0;
}

tf_value panel_detail(const open_panel_t *shown, size_t choice, const char *key)
{
    return tf_table_get(
        choice ? display_item(tf_table_get(shown->detail, "choices"), choice) : shown->detail, key);
}

bool panel_is_sound(const tf_panel *panel, tf_value detail, problem_t *problem)
{
    tf_value choices = tf_table_get(detail, "choices");
    if (choices.type == TF_TABLE && table_count(choices) != panel->choice_count)
        return problem_set(problem, "a panel's detail must have an item for each of its choices");
    if (!panel->id || !*panel->id || strlen(panel->id) > LIMIT_TYPE_SIZE)
        return problem_set(problem, "a panel needs an id of 1 to %d bytes", LIMIT_TYPE_SIZE);
    if (panel->style > TF_LIST)
        return problem_set(problem, "a panel's style is hud, dialogue or list");
    if (panel->style == TF_HUD && ((panel->choice_count && !is_grid(detail)) || panel->entry))
        return problem_set(
            problem, "a HUD takes no answer; make it a dialogue or a list, or give it a grid");
    if (panel->choice_count > LIMIT_CHOICES)
        return problem_set(problem, "a panel is over the limit of %d choices", LIMIT_CHOICES);
    for (size_t i = 0; i < panel->choice_count; i++)
        if (!display_text(panel->choices[i], "a choice", problem))
            return false;
    if (!display_text(panel->id, "a panel's id", problem) ||
        (panel->title && !display_text(panel->title, "a panel's title", problem)) ||
        (panel->text && !display_text(panel->text, "a panel's text", problem)))
        return false;
    return panel_text_size(panel) <= LIMIT_VALUE_SIZE ||
           problem_set(problem, "a panel is over the limit of %d bytes", LIMIT_VALUE_SIZE);
}

static const char *or_empty(const char *text)
{
    return text ? text : "";
}

size_t panel_text_size(const tf_panel *panel)
{
    size_t size =
        strlen(panel->id) + strlen(or_empty(panel->title)) + strlen(or_empty(panel->text)) + 3;
    for (size_t i = 0; i < panel->choice_count; i++)
        size += sizeof(char *) + strlen(panel->choices[i]) + 1;
    return size;
}

static const char *append(char **out, const char *text)
{
    const char *copy = *out;
    *out = stpcpy(*out, or_empty(text)) + 1;
    return copy;
}

tf_panel panel_copy(const tf_panel *panel, void *room)
{
    const char **choices = room;
    char *out = (char *)(choices + panel->choice_count);
    tf_panel copy = *panel;
    copy.id = append(&out, panel->id);
    copy.title = append(&out, panel->title);
    copy.text = append(&out, panel->text);
    copy.choices = choices;
    for (size_t i = 0; i < panel->choice_count; i++)
        choices[i] = append(&out, panel->choices[i]);
    return copy;
}

Tf__Saved__Panel *panel_write(const open_panel_t *shown, arena_t *arena)
{
    Tf__Saved__Panel *saved = codec_new(&tf__saved__panel__descriptor, arena);
    saved->id = (char *)shown->panel.id;
    saved->serial = shown->serial;
    saved->owner = shown->owner;
    saved->style = shown->panel.style;
    saved->title = (char *)shown->panel.title;
    saved->text = (char *)shown->panel.text;
    saved->choices = (char **)shown->panel.choices;
    saved->n_choices = shown->panel.choice_count;
    saved->entry = shown->panel.entry;
    saved->detail = codec_binary((bytes_t){shown->detail.table, shown->detail.size});
    return saved;
}

bool panel_read(const Tf__Saved__Panel *saved, open_panel_t *shown)
{
    *shown = (open_panel_t){.panel = {.id = saved->id,
                                      .style = saved->style,
                                      .title = saved->title,
                                      .text = saved->text,
                                      .choices = (const char *const *)saved->choices,
                                      .choice_count = saved->n_choices,
                                      .entry = saved->entry},
                            .serial = saved->serial,
                            .owner = saved->owner,
                            .detail = {.type = TF_TABLE,
                                       .size = (uint32_t)saved->detail.len,
                                       .table = saved->detail.data}};
    problem_t unused;
    return table_is_sound(shown->detail) && panel_is_sound(&shown->panel, shown->detail, &unused);
}

static uint64_t hash_text(uint64_t hash, const char *text)
{
    return mix_in(hash, value_hash(tf_string(or_empty(text))));
}

static uint64_t contents_hash(const open_panel_t *shown)
{
    const tf_panel *panel = &shown->panel;
    uint64_t hash = mix_in(shown->owner, panel->style * 2 + panel->entry);
    hash = hash_text(hash_text(hash_text(hash, panel->id), panel->title), panel->text);
    for (size_t i = 0; i < panel->choice_count; i++)
        hash = hash_text(hash, panel->choices[i]);
    return shown->detail.size ? mix_in(hash, value_hash(shown->detail)) : hash;
}

static uint64_t panel_hash(const world_t *world, const player_t *player, const open_panel_t *shown)
{
    return weight(object_at(world, player->slot)->id, FACT_PANEL) *
           mix_in(contents_hash(shown), shown->serial);
}

// Where the id is, or belongs.
static size_t position_of(const player_t *player, const char *id)
{
    size_t index = 0;
    while (index < player->panels.count && strcmp(player->panels.items[index]->panel.id, id) < 0)
        index++;
    return index;
}

const open_panel_t *panel_find(const player_t *player, const char *id)
{
    size_t index = position_of(player, id);
    const open_panel_t *panel = index < player->panels.count ? player->panels.items[index] : NULL;
    return panel && strcmp(panel->panel.id, id) == 0 ? panel : NULL;
}

void panel_close(world_t *world, player_t *player, const open_panel_t *panel)
{
    size_t index = position_of(player, panel->panel.id);
    open_panel_t **items = player->panels.items;
    world->hash -= panel_hash(world, player, panel);
    free(items[index]);
    memmove(&items[index], &items[index + 1],
            (--player->panels.count - index) * sizeof(open_panel_t *));
    player->panels_revision++;
}

void panels_close(world_t *world, player_t *player, tf_id owner)
{
    for (size_t i = player->panels.count; i--;)
        if (!owner || player->panels.items[i]->owner == owner)
            panel_close(world, player, player->panels.items[i]);
}

// Whether an answer to the old panel means the same for the new one. A choice is known by its key,
// or else by its text.
static bool asks_the_same(const open_panel_t *old, const open_panel_t *shown)
{
    const tf_panel *before = &old->panel, *now = &shown->panel;
    if (old->owner != shown->owner || before->entry != now->entry ||
        before->choice_count != now->choice_count || (!now->entry && !now->choice_count))
        return false;
    tf_value lists[] = {tf_table_get(old->detail, "choices"),
                        tf_table_get(shown->detail, "choices")};
    size_t cursors[2] = {0};
    for (size_t i = 0; i < now->choice_count; i++) {
        tf_value keys[2];
        for (size_t side = 0; side < 2; side++) {
            tf_entry item;
            keys[side] = tf_table_next(lists[side], &cursors[side], &item)
                             ? tf_table_get(item.value, "key")
                             : tf_nil();
        }
        if (!value_equal(keys[0], keys[1]) ||
            (keys[0].type == TF_NIL && strcmp(before->choices[i], now->choices[i]) != 0))
            return false;
    }
    return true;
}

static bool is_empty(const open_panel_t *shown)
{
    const tf_panel *panel = &shown->panel;
    return !*or_empty(panel->text) && !panel->choice_count && !panel->entry &&
           !is_grid(shown->detail) && !panel_detail(shown, 0, "gauges").size &&
           !panel_detail(shown, 0, "rows").size;
}

// Regions count their own ticks, so a later journey outranks any tick. And another region may have
// shown the old panel since the last tick, with this tick's serial.
uint64_t panel_next_serial(const world_t *world, const player_t *player, const char *id,
                           uint64_t tick)
{
    enum { TICK_BITS = 36 };
    uint64_t serial = (player->passport.journey << TICK_BITS) + tick;
    const open_panel_t *old = world->almanac ? panel_find(player, id) : NULL;
    return old && old->serial >= serial ? old->serial + 1 : serial;
}

bool panel_show(world_t *world, player_t *player, const open_panel_t *shown)
{
    const tf_panel *panel = &shown->panel;
    const open_panel_t *old = panel_find(player, panel->id);
    if (old && contents_hash(old) == contents_hash(shown))
        return true;
    // Keeping the serial lets an answer that is on its way be taken.
    bool keeps_serial = old && world->rules->version != RULES_0_1 && asks_the_same(old, shown);
    uint64_t serial = keeps_serial ? old->serial : shown->serial;
    if (old)
        panel_close(world, player, old);
    if (is_empty(shown))
        return true;
    if (player->panels.count == LIMIT_PANELS)
        return false;

    size_t text_size = panel_text_size(panel);
    open_panel_t *copy = memory_new(1, sizeof *copy + text_size + shown->detail.size);
    *copy = (open_panel_t){panel_copy(panel, copy + 1), serial, shown->owner, shown->detail};
    if (shown->detail.size)
        copy->detail.table =
            memcpy((char *)(copy + 1) + text_size, shown->detail.table, shown->detail.size);
    size_t index = position_of(player, panel->id);
    vector_reserve(&player->panels, 1);
    open_panel_t **items = player->panels.items;
    memmove(&items[index + 1], &items[index],
            (player->panels.count++ - index) * sizeof(open_panel_t *));
    items[index] = copy;
    world->hash += panel_hash(world, player, copy);
    player->panels_revision++;
    return true;
}

uint64_t panels_recount(const world_t *world, const player_t *player)
{
    uint64_t hash = 0;
    vector_each (panel, &player->panels)
        hash += panel_hash(world, player, *panel);
    return hash;
}
