#include "model/world/settle/edge.h"

request_t edge_request(const world_t *world, const field_t *field, int64_t x, int64_t y)
{
    const exit_t *exit = layout_exit_at(field->layout, x, y);
    const neighbour_t *neighbour = exit ? NULL : layout_neighbour_at(field->layout, x, y);
    if (neighbour)
        return (request_t){.type = REQUEST_TELEPORT,
                           .target = world->declared[neighbour->layout],
                           .x = (int32_t)(x - neighbour->area.x),
                           .y = (int32_t)(y - neighbour->area.y)};
    return (request_t){.type = REQUEST_MOVE,
                       .reason = REASON_EDGE,
                       .target = exit ? field->placed[exit->placement] : 0};
}

reason_t effect_tell_exit(world_t *world, const requester_t *requester, request_t *request)
{
    const tf_object *mover = world_object(world, requester->id);
    const tf_object *exit = world_object(world, request->target);
    if (mover && exit && exit != mover && mover->flags & IS_ON_GRID &&
        exit->holder == mover->holder)
        mail_post_owned(
            world, exit->id,
            notice_about(world, RANK_ENTERED, "Entered", mover->id, mover->kind, HOW_MOVE));
    return request->reason;
}
