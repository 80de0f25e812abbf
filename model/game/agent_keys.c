// Reads the key `agents` of tf.game.
#include "model/game/experiment_keys.h"
#include "model/game/loading.h"
#include "model/world/table.h"

typedef struct {
    game_t *game;
    experiment_t *experiment;
    agent_kind_t *kinds;
} agents_draft_t;

// `own` is the agent's kind for an item of `state`, and NO_KIND for a channel.
static bool read_observed(const game_t *game, tf_value value, uint32_t own, observed_t *observed,
                          problem_t *problem)
{
    const char *kind = NULL, *state = NULL;
    tf_value scale = tf_nil();
    const key_spec_t keys[] = {
        {"state", .text = &state}, {"scale", .any = &scale}, {"kind", .text = &kind}};
    bool is_channel = own == NO_KIND;
    *observed = (observed_t){own, -1, 1};
    if (value.type != TF_STRING) {
        if (!keys_take(value, keys, COUNT_OF(keys) - !is_channel, problem))
            return false;
    } else if (!is_channel) {
        state = value.string;
    } else if (strcmp(value.string, "wall") == 0) {
        return true;
    }
    if (is_channel ? !kind : !state)
        return problem_set(problem, "expected %s",
                           is_channel ? "\"wall\" or { kind = NAME }" : "{ state = NAME }");
    int index = is_channel ? kinds_require(game, kind, problem) : (int)own;
    double factor = 1;
    if (index < 0 || !experiment_read_float(scale, &factor, problem))
        return false;
    observed->kind = (uint32_t)index;
    observed->scale = (float)factor;
    if (state)
        observed->property = experiment_need_number(&game->kinds.items[index], state, problem);
    return !state || observed->property >= 0;
}

static bool read_observed_list(game_t *game, tf_value list, uint32_t own, const observed_t **result,
                               problem_t *problem)
{
    const char *key = own == NO_KIND ? "channels" : "state";
    if (table_count(list) > LIMIT_AGENT_CHANNELS)
        return problem_set(problem, "%s: over the limit of %d", key, LIMIT_AGENT_CHANNELS);
    observed_t *items = arena_new(&game->arena, table_count(list), sizeof *items);
    *result = items;
    tf_entry entry;
    for (size_t cursor = 0, count = 0; tf_table_next(list, &cursor, &entry); count++) {
        if (entry.key.type != TF_INTEGER)
            return problem_set(problem, "%s: expected a list", key);
        if (!read_observed(game, entry.value, own, &items[count], problem))
            return problem_at(problem, "%s[%zu]", key, count + 1);
    }
    return true;
}

static bool make_input(game_t *game, const char *action, bool down, tf_value *body,
                       problem_t *problem)
{
    tf_entry entries[] = {{tf_string("action"), tf_string(action)},
                          {tf_string("down"), tf_boolean(down)}};
    return table_make(&game->arena, entries, COUNT_OF(entries), body, problem);
}

// A player can send only the game's own actions, so an agent that may be one has no others.
static bool read_actions(game_t *game, const strings_t *names, agent_kind_t *kind,
                         problem_t *problem)
{
    if (!names->count || names->count > LIMIT_ACTIONS)
        return problem_set(problem, "expected a list of 1 to %d names", LIMIT_ACTIONS);
    tf_value *presses = arena_new(&game->arena, 2 * names->count, sizeof *presses);
    tf_value *releases = presses + names->count;
    names_t declared = NAMES(game->actions.items, game->actions.count);
    for (size_t i = 0; i < names->count; i++) {
        const char *name = names->items[i];
        if ((kind->kind == game->rules.player_kind &&
             names_require(declared, "action", name, problem) < 0) ||
            !name_is_fit(name, strlen(name), problem) ||
            !make_input(game, name, true, &presses[i], problem) ||
            !make_input(game, name, false, &releases[i], problem))
            return false;
    }
    kind->actions = arena_copy(&game->arena, names->items, names->count * sizeof *names->items);
    kind->presses = presses;
    kind->releases = releases;
    return true;
}

static bool share_shape(experiment_t *experiment, agent_shape_t shape, problem_t *problem)
{
    if (shape.window % 2 == 0)
        return problem_set(problem, "window: expected an odd number, with the agent in the middle");
    if (!shape.channels && !shape.state)
        return problem_set(problem, "it observes nothing; give it channels or state");
    if (experiment->agent_kind_count++ && memcmp(&shape, &experiment->shape, sizeof shape) != 0)
        return problem_set(problem, "all agents need the same window, and the same number of "
                                    "actions, of channels and of state");
    experiment->shape = shape;
    return true;
}

static bool read_agent(void *context, const char *name, tf_value value, problem_t *problem)
{
    agents_draft_t *draft = context;
    game_t *game = draft->game;
    int index = kinds_require(game, name, problem);
    if (index < 0)
        return false;
    agent_kind_t *kind = &draft->kinds[draft->experiment->agent_kind_count];
    *kind = (agent_kind_t){.kind = (uint32_t)index, .release = true, .reward = -1};
    strings_t actions = {0};
    int64_t window = 1;
    const char *reward = NULL;
    tf_value channels = tf_nil(), state = tf_nil(), removal_reward = tf_nil();
    const key_spec_t keys[] = {
        {"actions", .list = &actions},
        {"release", .flag = &kind->release},
        {"window", .number = &window, .least = 1, .most = LIMIT_AGENT_WINDOW},
        {"channels", .table = &channels},
        {"state", .table = &state},
        {"reward", .text = &reward},
        {"removal_reward", .any = &removal_reward}};
    bool read = keys_take(value, keys, COUNT_OF(keys), problem) &&
                (read_actions(game, &actions, kind, problem) || problem_at(problem, "actions")) &&
                read_observed_list(game, channels, NO_KIND, &kind->channels, problem) &&
                read_observed_list(game, state, kind->kind, &kind->state, problem) &&
                (experiment_read_float(removal_reward, &kind->removal_reward, problem) ||
                 problem_at(problem, "removal_reward"));
    agent_shape_t shape = {actions.count, table_count(channels), table_count(state),
                           (size_t)window};
    vector_free(&actions);
    if (read && reward) {
        kind->reward = experiment_need_number(&game->kinds.items[index], reward, problem);
        read = kind->reward >= 0 || problem_at(problem, "reward");
    }
    return read && share_shape(draft->experiment, shape, problem);
}

bool agents_load(game_t *game, tf_value table, experiment_t *experiment, problem_t *problem)
{
    agents_draft_t draft = {game, experiment,
                            arena_new(&game->arena, table_count(table), sizeof *draft.kinds)};
    experiment->agent_kinds = draft.kinds;
    return keys_take_named(table, "agent", read_agent, &draft, problem);
}
