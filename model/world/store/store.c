#include "model/world/store/store.h"

void world_report_fault(const world_t *world, tf_id object, const char *kind, const char *reason)
{
    fault_t fault = {world->tick, object, kind, reason};
    if (world->host.on_fault && !world->abandoned)
        world->host.on_fault(world->host.context, &fault);
}

void world_announce(world_t *world, phase_t phase, uint32_t kind)
{
    if (world->abandoned || (phase == world->phase && kind == world->busy_kind))
        return; // an abandoned tick keeps the name of what it was doing
    world->phase = phase;
    world->busy_kind = kind;
    if (world->host.on_phase)
        world->host.on_phase(world->host.context, phase, kind);
}
