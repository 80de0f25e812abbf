#include "model/local/worlds.h"

#include <endian.h>

#include "base/mix.h"
#include "model/world/border.h"
#include "model/world/snapshot.h"

// ---- Cargo

static size_t find_region(const worlds_t *worlds, const char *name)
{
    size_t index = 0;
    while (index < worlds->list.count && strcmp(world_region(worlds->list.items[index]), name) != 0)
        index++;
    return index;
}

static bool found_region(worlds_t *worlds, const cargo_t *cargo, problem_t *problem)
{
    world_t *world =
        world_found(world_rules(worlds_default(worlds)), cargo->bytes, &worlds->host, problem);
    if (!world)
        return problem_at(problem, "region '%s'", cargo->to);
    vector_push(&worlds->list, world);
    return true;
}

static void send_off(worlds_t *worlds, size_t from, size_t to, const cargo_t *cargo)
{
    border_delay_t delay = worlds->delay;
    bool is_slow = !delay.choice || mix_in(mix_in(delay.choice, from), to) & 1;
    cargo_in_flight_t sent = {from, to, .due = worlds->round + (is_slow ? delay.rounds : 0)};
    buffer_append(&sent.bytes, cargo->bytes.data, cargo->bytes.size);
    for (size_t i = 0; i < cargo->object_count; i++)
        vector_push(&sent.objects, cargo->objects[i]);
    vector_push(&worlds->in_flight, sent);
}

static bool collect(worlds_t *worlds, problem_t *problem)
{
    for (size_t from = 0; from < worlds->list.count; from++)
        for (cargo_t cargo; world_take_cargo(worlds->list.items[from], &cargo);) {
            size_t to = find_region(worlds, cargo.to);
            if (to < worlds->list.count)
                send_off(worlds, from, to, &cargo);
            else if (!found_region(worlds, &cargo, problem))
                return false;
        }
    return true;
}

static void release(cargo_in_flight_t *cargo)
{
    vector_free(&cargo->bytes);
    vector_free(&cargo->objects);
}

// Each border has one delay, so its cargo falls due in the order of sending.
static bool land_due(worlds_t *worlds, uint64_t round, problem_t *problem)
{
    bool landed = true;
    size_t kept = 0;
    vector_each (cargo, &worlds->in_flight) {
        if (cargo->due > round) {
            worlds->in_flight.items[kept++] = *cargo;
            continue;
        }
        landed = landed && world_land(worlds->list.items[cargo->to],
                                      world_region(worlds->list.items[cargo->from]),
                                      buffer_bytes(&cargo->bytes), problem);
        release(cargo);
    }
    worlds->in_flight.count = kept;
    return landed;
}

// Cargo that lands may make more: an object that is refused, or mail that follows one.
static bool carry(worlds_t *worlds, uint64_t round, problem_t *problem)
{
    for (;;) {
        if (!collect(worlds, problem))
            return false;
        size_t before = worlds->in_flight.count;
        if (!land_due(worlds, round, problem))
            return false;
        if (worlds->in_flight.count == before)
            return true;
    }
}

bool worlds_carry(worlds_t *worlds, problem_t *problem)
{
    return carry(worlds, worlds->round, problem);
}

bool worlds_land_all(worlds_t *worlds, problem_t *problem)
{
    return carry(worlds, UINT64_MAX, problem);
}

bool worlds_end_round(worlds_t *worlds, problem_t *problem)
{
    worlds->round++;
    return worlds_carry(worlds, problem);
}

bool worlds_tick(worlds_t *worlds, int64_t time, problem_t *problem)
{
    vector_each (world, &worlds->list) {
        world_set_time(*world, time);
        if (!world_tick(*world, problem))
            return false;
    }
    return worlds_end_round(worlds, problem);
}

bool worlds_ran_out_of_memory(const worlds_t *worlds)
{
    vector_each (world, &worlds->list)
        if (world_ran_out_of_memory(*world))
            return true;
    return false;
}

// ---- Making

void worlds_clear(worlds_t *worlds)
{
    vector_each (world, &worlds->list)
        world_destroy(world);
    vector_free(&worlds->list);
    vector_each (cargo, &worlds->in_flight)
        release(cargo);
    vector_free(&worlds->in_flight);
    worlds->round = 0;
}

static bool add_world(worlds_t *worlds, world_t *world)
{
    if (world)
        vector_push(&worlds->list, world);
    return world;
}

static bool replace(worlds_t *worlds, worlds_t *fresh, bool is_made, problem_t *problem)
{
    bool is_sound = is_made && worlds_land_all(fresh, problem);
    worlds_clear(is_sound ? worlds : fresh);
    if (is_sound)
        *worlds = *fresh;
    return is_sound;
}

bool worlds_set_up(worlds_t *worlds, const rules_t *rules, uint64_t seed, problem_t *problem)
{
    worlds_t fresh = {.host = worlds->host, .delay = worlds->delay};
    bool is_made = add_world(&fresh, world_new(rules, seed, &fresh.host, problem));
    return replace(worlds, &fresh, is_made, problem);
}

// Several worlds are written as this, with which no snapshot begins, and then each after its size.
static const char SEVERAL[] = "\0regions";

void worlds_write(const worlds_t *worlds, buffer_t *bytes)
{
    if (worlds->list.count == 1)
        return snapshot_write(worlds_default(worlds), bytes);
    buffer_append(bytes, SEVERAL, sizeof SEVERAL);
    vector_each (world, &worlds->list) {
        uint64_t size = 0;
        buffer_append(bytes, &size, sizeof size);
        size_t start = bytes->count;
        snapshot_write(*world, bytes);
        size = htole64(bytes->count - start);
        memcpy(bytes->items + start - sizeof size, &size, sizeof size);
    }
}

static bool has_every_region(const worlds_t *worlds)
{
    if (!worlds->list.count || find_region(worlds, DEFAULT_REGION) != 0)
        return false;
    size_t count = 0;
    for (const char *name; (name = world_region_at(worlds_default(worlds), count)); count++)
        if (find_region(worlds, name) == worlds->list.count)
            return false;
    return count == worlds->list.count;
}

static bool read_each(worlds_t *worlds, const rules_t *rules, bytes_t bytes, problem_t *problem)
{
    if (bytes.size < sizeof SEVERAL || memcmp(bytes.data, SEVERAL, sizeof SEVERAL) != 0)
        return add_world(worlds, snapshot_read(bytes, rules, &worlds->host, problem));
    const uint8_t *at = (const uint8_t *)bytes.data + sizeof SEVERAL;
    size_t left = bytes.size - sizeof SEVERAL;
    for (uint64_t size; left >= sizeof size; at += size, left -= size) {
        memcpy(&size, at, sizeof size);
        size = le64toh(size);
        if (size > left - sizeof size)
            break;
        at += sizeof size;
        left -= sizeof size;
        if (!add_world(worlds, snapshot_read((bytes_t){at, size}, rules, &worlds->host, problem)))
            return false;
    }
    return (!left && has_every_region(worlds)) ||
           problem_set(problem, "the snapshot is damaged: it does not hold each region once");
}

bool worlds_read(worlds_t *worlds, const rules_t *rules, bytes_t bytes, problem_t *problem)
{
    worlds_t fresh = {.host = worlds->host, .delay = worlds->delay};
    return replace(worlds, &fresh, read_each(&fresh, rules, bytes, problem), problem);
}

bool worlds_restart(worlds_t *worlds, const rules_t *rules, problem_t *problem)
{
    if (!worlds_carry(worlds, problem))
        return false;
    worlds_t fresh = {.host = worlds->host};
    buffer_t bytes = {0};
    worlds_write(worlds, &bytes);
    bool is_read = read_each(&fresh, rules, buffer_bytes(&bytes), problem);
    vector_free(&bytes);
    for (size_t i = 0; is_read && i < fresh.list.count; i++) {
        world_t *old = worlds->list.items[i];
        worlds->list.items[i] = fresh.list.items[i];
        fresh.list.items[i] = old;
    }
    worlds_clear(&fresh);
    return is_read;
}

// ---- Looking

bool worlds_have_in_flight(const worlds_t *worlds, tf_id id)
{
    vector_each (cargo, &worlds->in_flight)
        vector_each (object, &cargo->objects)
            if (*object == id)
                return true;
    return false;
}

// Of one in flight, the world that it left knows the id.
tf_id worlds_find_player(const worlds_t *worlds, const char *name)
{
    vector_each (world, &worlds->list) {
        tf_id here = world_find_player(*world, name);
        if (here)
            return here;
        tf_id far = worlds->in_flight.count ? world_locate_player(*world, name).id : 0;
        if (far && worlds_have_in_flight(worlds, far))
            return far;
    }
    return 0;
}

uint64_t worlds_hash(const worlds_t *worlds)
{
    uint64_t sum = 0;
    vector_each (world, &worlds->list)
        sum += world_hash(*world);
    return sum;
}

size_t worlds_population(const worlds_t *worlds, uint32_t kind)
{
    size_t sum = 0;
    vector_each (world, &worlds->list)
        sum += world_population(*world, kind);
    return sum;
}

size_t worlds_awake(const worlds_t *worlds)
{
    size_t sum = 0;
    vector_each (world, &worlds->list)
        sum += world_awake(*world);
    return sum;
}

void worlds_list(const worlds_t *worlds, void (*list)(const world_t *, ids_t *), ids_t *ids)
{
    ids->count = 0;
    vector_each (world, &worlds->list)
        list(*world, ids);
    if (worlds->list.count > 1)
        ids_sort(ids, 0);
}
