#include "model/world/turn.h"

#include "base/problem_format.h"
#include "model/world/mail/mail.h"
#include "model/world/settle/edge.h"
#include "model/world/store/object.h"
#include "model/world/store/population.h"
#include "model/world/turn/current.h"
#include "model/world/turn/steps.h"

// A scripted plan follows its size in kind_turns_t.plans.
typedef uint64_t plan_header_t;

bool turn_fail(turn_t *turn, const char *format, ...)
{
    if (turn->failed || turn->phase == PHASE_IDLE)
        return false;
    PROBLEM_FROM_ARGUMENTS(&turn->failure, format);
    turn->failed = turn->needs_closing = true;
    return false;
}

const char *turn_failure(const turn_t *turn)
{
    return turn->failed ? turn->failure.text : NULL;
}

void turn_void(turn_t *turn, const char *reason)
{
    problem_set(&turn->failure, "%s", reason);
    turn->failed = turn->needs_closing = turn->phase != PHASE_IDLE;
}

void turn_abandon(turn_t *turn, const char *reason)
{
    turn_void(turn, reason);
    turn->world->abandoned = turn->gave_up = true;
}

bool turn_is_interrupted(const turn_t *turn)
{
    return world_is_interrupted(turn->world);
}

bool turn_locate(turn_t *turn)
{
    const world_t *world = turn->world;
    const tf_object *outermost = object_outermost(world, turn->object);
    turn->self.x = outermost->x;
    turn->self.y = outermost->y;
    turn->field = object_field(world, outermost);
    turn->holder = turn->field->slot;
    return !(turn->object->flags & IS_PARKED);
}

ALWAYS_INLINE bool begin(turn_t *turn, phase_t phase)
{
    do {
        if (turn->next == turn->end || world_is_interrupted(turn->world))
            return false;
    } while (!turn_enter(turn, *turn->next++));
    turn->phase = phase;
    return true;
}

// Frees what its writes replaced or, to undo them, what they wrote.
static void close_writes(turn_t *turn, bool undo)
{
    for (; turn->written; turn->written &= turn->written - 1) {
        unsigned property = (unsigned)__builtin_ctzll(turn->written);
        datum_t unwanted = turn->before[property];
        if (undo)
            unwanted = property_swap(turn->world, turn->object, property, unwanted);
        datum_free(&turn->population->columns[property], unwanted);
    }
}

static void undo_requests(turn_t *turn)
{
    world_t *world = turn->world;
    while (world->mail->letters.count > turn->first_letter)
        tf_message_release(vector_pop(&world->mail->letters).message);
    while (world->requests->list.count > turn->first_request) {
        request_t request = vector_pop(&world->requests->list);
        if (request.type == REQUEST_AFTER)
            tf_message_release(request.message);
    }
    turn->relocation.type = turn->solidity.type = REQUEST_NONE;
    turn->moves = turn->removes = false;
}

void turn_restart(turn_t *turn)
{
    close_writes(turn, true);
    undo_requests(turn);
    turn->draws = 0;
    turn->work = turn->plan_size = 0;
    turn->failed = false;
}

bool turn_allows_shortcuts(const turn_t *turn)
{
    return !turn->world->host.shuffle;
}

static void discard_turn(turn_t *turn)
{
    world_t *world = turn->world;
    undo_requests(turn);
    world_report_fault(world, turn->self.id, turn->population->kind->name, turn->failure.text);
    tf_inbox inbox = mail_inbox(world, turn->object);
    for (size_t i = 0; i < inbox.count; i++)
        notice_undelivered(world, inbox.messages[i], turn->self.id, REASON_ERROR);
}

static void record_requests(turn_t *turn)
{
    world_t *world = turn->world;
    if (turn->solidity.type)
        vector_push(&world->requests->list, turn->solidity);
    if (turn->relocation.type)
        vector_push(&world->requests->list, turn->relocation);
    requester_t requester = {.id = turn->self.id,
                             .field = turn->field->id,
                             .slot = turn->slot,
                             .kind = turn->object->kind,
                             .first = (uint32_t)turn->first_request,
                             .x = (int16_t)turn->self.x,
                             .y = (int16_t)turn->self.y,
                             .requests.count =
                                 (uint32_t)(world->requests->list.count - turn->first_request),
                             .removes = turn->removes};
    if (requester.requests.count || requester.removes)
        vector_push(&world->requests->requesters, requester);
    turn->relocation.type = turn->solidity.type = REQUEST_NONE;
    turn->removes = false;
}

void turn_note_undo_point(turn_t *turn)
{
    turn->first_request = turn->world->requests->list.count;
    turn->first_letter = turn->world->mail->letters.count;
}

void turn_record_edge(turn_t *turn, slot_t slot, int64_t x, int64_t y)
{
    turn_enter(turn, slot);
    turn->relocation = edge_request(turn->world, turn->field, x, y);
    turn->relocation.item = turn->self.id;
    record_requests(turn);
    turn_note_undo_point(turn);
}

bool turn_close(turn_t *turn)
{
    bool is_good = !turn->failed;
    close_writes(turn, !is_good);
    if (!is_good)
        discard_turn(turn);
    else if (turn->phase == PHASE_UPDATE)
        record_requests(turn);
    if (turn->scratch.used)
        arena_reset(&turn->scratch);
    turn_note_undo_point(turn);
    turn->failed = turn->needs_closing = false;
    turn->work = 0;
    return is_good;
}

bool turn_next_gather(turn_t *turn)
{
    kind_turns_t *turns = turn->turns;
    if (turn->phase && turn_stands(turn) && turn->plan_size) {
        turns->planners.items[turns->planners.count++] = turn->slot;
        turns->plans.count += turn->plan_size;
    }
    turn->phase = PHASE_IDLE;
    turn->plan_size = 0;
    if (!begin(turn, PHASE_GATHER))
        return false;
    turn_look_ahead(turn, turn->next - 1);
    return true;
}

void *turn_plan(turn_t *turn, size_t size)
{
    buffer_t *plans = &turn->turns->plans;
    turn->plan_size = sizeof(plan_header_t) + (size + 7) / 8 * 8;
    vector_reserve(plans, turn->plan_size);
    plan_header_t *header = (plan_header_t *)(plans->items + plans->count);
    *header = turn->plan_size;
    return header + 1;
}

const void *turn_next_update(turn_t *turn)
{
    static const plan_header_t no_plan;
    if (turn->phase)
        turn_end_update(turn);
    turn->phase = PHASE_IDLE;
    if (!begin(turn, PHASE_UPDATE))
        return NULL;
    if (!turn->population->kind->gather)
        return &no_plan;
    const plan_header_t *header =
        (const plan_header_t *)(turn->turns->plans.items + turn->plan_offset);
    turn->plan_offset += *header;
    return header + 1;
}

const tf_self *turn_self(const turn_t *turn)
{
    return &turn->self;
}

const tf_world *turn_world(const turn_t *turn)
{
    return &turn->reader;
}

tf_act *turn_act(turn_t *turn)
{
    return &turn->writer;
}

tf_inbox turn_inbox(const turn_t *turn)
{
    return mail_inbox(turn->world, turn->object);
}

const tf_object *turn_object(const turn_t *turn)
{
    return turn->object;
}

tf_id turn_id_of(const tf_object *object)
{
    return object->id;
}

tf_point turn_point_of(const turn_t *turn, const tf_object *object)
{
    if (!(object->flags & IS_ON_GRID))
        object = object_outermost(turn->world, object);
    return (tf_point){object->x, object->y};
}

uint32_t turn_kind_of(const turn_t *turn, const tf_object *object)
{
    return object->kind == turn->world->rules->kind_count ? NO_KIND : object->kind;
}

tf_value turn_value(const turn_t *turn, const tf_object *object, unsigned property)
{
    return column_value(&population_of(turn->world, object)->columns[property], object->row);
}

uint64_t turn_take_work(turn_t *turn)
{
    uint64_t work = turn->work;
    turn->work = 0;
    return work;
}

void turns_init(world_t *world)
{
    world->turn->world = world;
    world->turn->by_kind = memory_new(world->rules->kind_count, sizeof *world->turn->by_kind);
}

void turns_free(world_t *world)
{
    turn_t *turn = world->turn;
    for (size_t i = 0; turn->by_kind && i < world->rules->kind_count; i++) {
        vector_free(&turn->by_kind[i].awake);
        vector_free(&turn->by_kind[i].planners);
        vector_free(&turn->by_kind[i].plans);
    }
    free(turn->by_kind);
    vector_free(&turn->found);
    vector_free(&turn->online);
    vector_free(&turn->inbox_references);
    vector_free(&turn->path.heap);
    map_free(&turn->path.given);
    map_free(&turn->path.best);
    map_free(&turn->path.tile_costs);
    vector_free(&turn->path.notes);
    vector_free(&turn->path.noted);
    vector_free(&turn->path.flood);
    for (size_t i = 0; i < COUNT_OF(turn->path.stacks); i++)
        vector_free(&turn->path.stacks[i]);
    arena_free(&turn->scratch);
}
