#include "ui/screen/field/prediction.h"

#include <math.h>
#include <string.h>

#include "base/clock.h"
#include "ui/screen/draw/canvas.h"

#define UNMEASURED_ROUND_TRIP (400 * MILLISECOND)
#define LATENESS (150 * MILLISECOND) // allowed a Report, beyond the round trip and three ticks

enum { SURROUNDINGS_SIDE = 8, LONGEST_PACE = 1000 };

void prediction_free(prediction_t *prediction)
{
    map_free(&prediction->solid_kinds);
}

tf_object_t *prediction_subject(const tf_view_t *view)
{
    tf_object_t *player = tf_view_object(view, view->place->player);
    return player && view->surroundings && view->game->kinds[player->kind]->predicted_pace ? player
                                                                                           : NULL;
}

void prediction_tap(prediction_t *prediction, heading_t heading)
{
    prediction->tapped = true;
    prediction->tap = heading;
    prediction->obstructed = false;
}

static const tf_view_t *view_of(const predicted_player_t *player)
{
    return tf_client_view(player->client);
}

static int64_t tick_time(const predicted_player_t *player)
{
    return (int64_t)fmax(1, SECOND / fmax(1, view_of(player)->game->tick_rate));
}

static uint32_t pace_of(const predicted_player_t *player)
{
    return (uint32_t)fmin(LONGEST_PACE,
                          view_of(player)->game->kinds[player->object->kind]->predicted_pace);
}

// A cell beyond the Surroundings counts as a wall. The server does not say which objects are solid,
// so players and labelled ones are taken to be, and any kind that has been in the way before.
static bool looks_free(const prediction_t *prediction, const predicted_player_t *player, int32_t x,
                       int32_t y)
{
    const tf_view_t *view = view_of(player);
    int64_t column = (int64_t)x - view->surroundings->left,
            row = (int64_t)y - view->surroundings->top;
    if (column < 0 || column >= SURROUNDINGS_SIDE || row < 0 || row >= SURROUNDINGS_SIDE ||
        view->surroundings->walls >> (SURROUNDINGS_SIDE * row + column) & 1 || !view->layout ||
        (uint32_t)x >= view->layout->width || (uint32_t)y >= view->layout->height)
        return false;
    for (size_t i = 0; i < view->object_count; i++) {
        const tf_object_t *other = view->objects[i];
        if (other->x == x && other->y == y && other != player->object &&
            (*other->name || *other->label || map_get(&prediction->solid_kinds, other->kind)))
            return false;
    }
    return true;
}

static void show_step(prediction_t *prediction, const predicted_player_t *player, heading_t heading)
{
    predicted_step_t step = prediction->count
                                ? prediction->steps[prediction->count - 1]
                                : (predicted_step_t){player->object->x, player->object->y, 0};
    step.x += heading_x(heading);
    step.y += heading_y(heading);
    if (prediction->count == MOST_PREDICTED || !looks_free(prediction, player, step.x, step.y))
        return;
    double round_trip = tf_client_figures(player->client).round_trip;
    step.deadline = player->now +
                    (round_trip > 0 ? (int64_t)(round_trip * SECOND) : UNMEASURED_ROUND_TRIP) +
                    3 * tick_time(player) + LATENESS;
    prediction->steps[prediction->count++] = step;
    motion_go(player->motion, (field_point_t){step.x, step.y}, pace_of(player),
              &(step_time_t){player->now, 0, tick_time(player)});
    player->motion->predicted = true;
}

static void take_step(prediction_t *prediction, const predicted_player_t *player, heading_t heading)
{
    // A walk keeps to the model's rhythm even when a frame comes late.
    int64_t step_time = pace_of(player) * tick_time(player);
    int64_t due = prediction->walking ? prediction->next_at : player->now;
    if (player->now - due >= step_time)
        due = player->now;
    prediction->next_at = due + step_time;
    prediction->unsure_until = pace_of(player) > 1 ? due + tick_time(player) * 3 / 2 : 0;
    show_step(prediction, player, heading);
}

static void take_back(prediction_t *prediction, const predicted_player_t *player)
{
    prediction->count = 0;
    player->motion->predicted = false;
    motion_correct(player->motion, (field_point_t){player->object->x, player->object->y},
                   player->now);
}

static void learn_obstacles(prediction_t *prediction, const tf_view_t *view, predicted_step_t step)
{
    for (size_t i = 0; i < view->object_count; i++) {
        const tf_object_t *other = view->objects[i];
        if (other->x == step.x && other->y == step.y && view->game->kinds[other->kind]->z >= 0)
            map_put(&prediction->solid_kinds, other->kind, 1);
    }
}

int64_t prediction_advance(prediction_t *prediction, const predicted_player_t *player)
{
    const tf_view_t *view = view_of(player);
    if (prediction->game != view->revision.game)
        map_clear(&prediction->solid_kinds);
    if (prediction->count && prediction->place != view->revision.place)
        take_back(prediction, player);
    prediction->game = view->revision.game;
    prediction->place = view->revision.place;
    if (prediction->count && player->now >= prediction->steps[0].deadline) {
        learn_obstacles(prediction, view, prediction->steps[0]);
        take_back(prediction, player);
        prediction->obstructed = true;
    }

    if (player->now >= prediction->next_at) {
        heading_t heading = prediction->tapped ? prediction->tap : player->held;
        bool steps = heading != HEADING_NONE && !prediction->obstructed &&
                     player->now >= prediction->resting_until &&
                     tf_client_state(player->client) == TF_PLAYING;
        if (steps)
            take_step(prediction, player, heading);
        prediction->walking = steps;
        prediction->tapped = false;
    }
    int64_t wake = prediction->count ? prediction->steps[0].deadline : NEVER;
    int64_t next = prediction_is_unsure(prediction, player->now) ? prediction->unsure_until
                                                                 : prediction->next_at;
    return prediction->walking && next < wake ? next : wake;
}

bool prediction_take_move(prediction_t *prediction, const predicted_player_t *player)
{
    const predicted_step_t *first = prediction->steps;
    if (prediction->count && first->x == player->object->x && first->y == player->object->y) {
        memmove(prediction->steps, first + 1, (size_t)--prediction->count * sizeof *first);
        player->motion->predicted = prediction->count;
        return true;
    }
    // The model is walking the player, as after a click, so where it will be is not known here.
    prediction->resting_until = player->now + 2 * tick_time(player) * pace_of(player);
    prediction->obstructed = false;
    if (!prediction->count)
        return false;
    take_back(prediction, player);
    return true;
}
