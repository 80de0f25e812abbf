#include "model/world/settle/push.h"

#include "model/world/store/draw.h"
#include "model/world/store/field.h"
#include "model/world/store/news_log.h"
#include "model/world/store/population.h"

// An object's `scratch` here: one of these, or else the index of the best push on it so far,
// from 1.
enum { WANTS_A_CELL = INT32_MAX, IS_PUSHER = INT32_MAX - 1, IS_PUSHED = INT32_MAX - 2 };

static claim_t *claim_of(const world_t *world, const request_t *options)
{
    return &world->requests->claims.items[options->claim - 1];
}

// An object changes place once a tick, so one that has asked for another cell is not pushed.
static void flag_movers(world_t *world, uint32_t flag)
{
    vector_each (claim, &world->requests->claims)
        object_at(world, claim->object)->scratch = flag;
    vector_each (requester, &world->requests->requesters)
        vector_each (request, &requester->requests)
            if (request->type == REQUEST_TELEPORT && request->number && !request->reason)
                object_at(world, requester->slot)->scratch = flag;
}

static tf_object *solid_at(const world_t *world, const field_t *field, int32_t x, int32_t y)
{
    uint32_t cell = field_cell(field, x, y);
    return field->cells[cell] & CELL_SOLID ? object_at(world, field->solids[cell]) : NULL;
}

static bool can_be_pushed(const world_t *world, const tf_object *object)
{
    return object && population_of(world, object)->kind->pushable &&
           object->scratch != WANTS_A_CELL;
}

// Lists the row ahead of a mover. A row that cannot go whatever others do is no rival to any.
static void add_push(world_t *world, const request_t *options)
{
    requests_t *requests = world->requests;
    claim_t *claim = claim_of(world, options);
    const field_t *field = object_at(world, claim->field)->field;
    tf_point at = {claim->x, claim->y};
    if (claim_is_decided(claim) || !claim->solid || field_flags(field, at.x, at.y) & CELL_WALL)
        return;
    push_t push = {options, draw(world, DRAW_PUSH, object_at(world, claim->object)->id),
                   .first = (uint32_t)requests->pushed.count};
    for (const tf_object *object; can_be_pushed(world, object = solid_at(world, field, at.x, at.y));
         push.count++) {
        if (push.count == options->number ||
            !field_locate(field, at.x + options->x, at.y + options->y, &at) ||
            field_flags(field, at.x, at.y) & CELL_WALL) {
            requests->pushed.count = push.first;
            claim_fail(world, claim, REASON_OCCUPIED);
            return;
        }
        vector_push(&requests->pushed, slot_of(world, object));
    }
    if (push.count)
        vector_push(&requests->pushes, push);
}

static tf_object *row_object(const world_t *world, const push_t *push, uint32_t index)
{
    return object_at(world, world->requests->pushed.items[push->first + index]);
}

// A push loses if any other that wants one of its objects has drawn lower, even one that loses too.
static void judge_rivals(world_t *world)
{
    push_t *pushes = world->requests->pushes.items;
    bool all_lose = world->rules->contest == CONTEST_BOUNCE;
    vector_each (push, &world->requests->pushes)
        for (uint32_t i = 0; i < push->count; i++) {
            uint32_t *best = &row_object(world, push, i)->scratch;
            push_t *rival = *best ? &pushes[*best - 1] : NULL;
            bool is_better = !rival || push->drawn < rival->drawn;
            if (rival) {
                rival->has_lost |= is_better || all_lose;
                push->has_lost |= !is_better || all_lose;
            }
            if (is_better)
                *best = (uint32_t)(push - pushes) + 1;
        }
}

// Leaves the cells of the rows that go to their own pushers and objects.
static void reserve_rows(world_t *world)
{
    requests_t *requests = world->requests;
    vector_each (push, &requests->pushes) {
        if (push->has_lost)
            claim_fail(world, claim_of(world, push->options), REASON_CONTEST);
        else
            object_at(world, claim_of(world, push->options)->object)->scratch = IS_PUSHER;
        for (uint32_t i = 0; !push->has_lost && i < push->count; i++)
            row_object(world, push, i)->scratch = IS_PUSHED;
    }
    vector_each (claim, &requests->claims) {
        if (claim_is_decided(claim) || !claim->solid ||
            object_at(world, claim->object)->scratch == IS_PUSHER)
            continue;
        const tf_object *ahead =
            solid_at(world, object_at(world, claim->field)->field, claim->x, claim->y);
        if (ahead && ahead->scratch == IS_PUSHED)
            claim_fail(world, claim, REASON_OCCUPIED);
    }
}

static void claim_for_row(world_t *world, push_t *push)
{
    push->first_claim = (uint32_t)world->requests->claims.count;
    for (uint32_t i = 0; i < push->count; i++) {
        const tf_object *object = row_object(world, push, i);
        tf_point to = {0};
        field_locate(object_at(world, object->holder)->field, object->x + push->options->x,
                     object->y + push->options->y, &to);
        claim_t claim = move_claim(slot_of(world, object), object,
                                   population_of(world, object)->kind->senses, to.x, to.y);
        claim.type = REQUEST_PUSHED;
        vector_push(&world->requests->claims, claim);
    }
}

void pushes_begin(world_t *world)
{
    requests_t *requests = world->requests;
    if (!requests_include(world, REQUEST_MOVE_OPTIONS))
        return;
    flag_movers(world, WANTS_A_CELL);
    vector_each (request, &requests->list)
        if (request->type == REQUEST_MOVE_OPTIONS && request->number)
            add_push(world, request);
    judge_rivals(world);
    if (requests->pushes.count)
        reserve_rows(world);
    flag_movers(world, 0);
    vector_each (slot, &requests->pushed)
        object_at(world, *slot)->scratch = 0;
    vector_each (push, &requests->pushes)
        if (!push->has_lost)
            claim_for_row(world, push);
}

void move_note_ticks(world_t *world, const request_t *options, size_t claim)
{
    const claim_t *made = &world->requests->claims.items[claim];
    tf_object *object = object_at(world, made->object);
    if (options->index && !made->reason && object->flags & IN_NEWS)
        news_note_step_ticks(world, object, options->index);
}

static void tell_row(world_t *world, const push_t *push)
{
    tf_id pusher = object_at(world, claim_of(world, push->options)->object)->id;
    tf_entry entries[] = {
        {tf_string("dx"), tf_integer(push->options->x)},
        {tf_string("dy"), tf_integer(push->options->y)},
        {tf_string("object"), tf_integer((int64_t)pusher)},
    };
    tf_message *message = notice_new(world, RANK_ENTERED, 0, "Pushed", entries, COUNT_OF(entries));
    for (uint32_t i = 0; i < push->count; i++) {
        mail_post(world, row_object(world, push, i)->id, message);
        if (world->host.on_push)
            world->host.on_push(world->host.context, row_object(world, push, i)->id, pusher);
        move_note_ticks(world, push->options, push->first_claim + i);
    }
    tf_message_release(message);
}

void pushes_end(world_t *world)
{
    vector_each (push, &world->requests->pushes)
        if (!claim_of(world, push->options)->reason)
            tell_row(world, push);
    world->requests->pushes.count = world->requests->pushed.count = 0;
}
