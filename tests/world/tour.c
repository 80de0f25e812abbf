#include "tests/world/tour.h"

#include "model/world/almanac/almanac.h"

const char *const tour_regions[TOUR_REGIONS] = {DEFAULT_REGION, "east", "north", "west"};

tour_t *tour_new(void)
{
    tour_t *tour = memory_new(1, sizeof *tour);
    for (int region = 0; region < TOUR_REGIONS; region++) {
        tour->theatres[region] = theatre_new(6, 6);
        tour->theatres[region]->rules.regions = tour_regions;
    }
    tour_assign(tour, CELLAR, EAST);
    tour_assign(tour, POST, NORTH);
    return tour;
}

void tour_assign(tour_t *tour, int layout, int region)
{
    tour_each (theatre, tour) {
        theatre->layouts[layout].region = (uint32_t)region;
        if (theatre->rules.region_count <= (size_t)region)
            theatre->rules.region_count = (size_t)region + 1;
    }
}

tour_t *tour_open(tour_t *tour)
{
    const world_t *world = theatre_open(tour->theatres[HOME])->world;
    tour->yard = world_find_field(world, "yard");
    tour->cellar = world_find_field(world, "cellar");
    tour->post = world_find_field(world, "post");
    tour_land_all(tour);
    return tour;
}

void tour_close(tour_t *tour)
{
    tour_each (theatre, tour)
        theatre_close(theatre);
    vector_each (shipment, &tour->afloat)
        vector_free(&shipment->bytes);
    vector_free(&tour->afloat);
    vector_free(&tour->travellers);
    free(tour);
}

static void check(theatre_t *theatre, bool has_worked)
{
    if (!has_worked || !world_check(theatre->world, &theatre->problem))
        fail_msg("%s", theatre->problem.text);
}

void tour_reload(tour_t *tour)
{
    tour_land_all(tour);
    tour_each (theatre, tour)
        if (theatre->world)
            check(theatre, theatre_reload(theatre, theatre));
    tour_collect(tour);
}

void tour_collect(tour_t *tour)
{
    for (int from = 0; from < TOUR_REGIONS; from++) {
        world_t *world = tour->theatres[from]->world;
        for (cargo_t cargo; world && world_take_cargo(world, &cargo);) {
            shipment_t shipment = {.from = from};
            while (strcmp(tour_regions[shipment.to], cargo.to) != 0)
                shipment.to++;
            buffer_append(&shipment.bytes, cargo.bytes.data, cargo.bytes.size);
            vector_push(&tour->afloat, shipment);
            for (size_t i = 0; i < cargo.player_count; i++)
                buffer_format(&tour->travellers, " %s>%s", cargo.players[i], cargo.to);
        }
    }
}

bool tour_land(tour_t *tour, int from, int to)
{
    tour_collect(tour);
    theatre_t *theatre = tour->theatres[to];
    vector_each (shipment, &tour->afloat) {
        if (shipment->from != from || shipment->to != to || (!theatre->world && from != HOME))
            continue;
        bytes_t bytes = buffer_bytes(&shipment->bytes);
        if (theatre->world) {
            check(theatre,
                  world_land(theatre->world, tour_regions[from], bytes, &theatre->problem));
        } else {
            theatre->world = world_found(&theatre->rules, bytes, &theatre->host, &theatre->problem);
            check(theatre, theatre->world);
        }
        vector_free(&shipment->bytes);
        memmove(shipment, shipment + 1, (size_t)(shipment_end - shipment - 1) * sizeof *shipment);
        tour->afloat.count--;
        tour_collect(tour);
        return true;
    }
    return false;
}

void tour_land_all(tour_t *tour)
{
    tour_collect(tour);
    for (int round = 0; tour->afloat.count; round++) {
        assert_true(round < 1000);
        for (int pair = 0; pair < TOUR_REGIONS * TOUR_REGIONS; pair++)
            tour_land(tour, pair / TOUR_REGIONS, pair % TOUR_REGIONS);
    }
}

void tour_tick(tour_t *tour)
{
    tour_each (theatre, tour)
        if (theatre->world)
            tick(theatre);
    tour_land_all(tour);
}

int tour_region_of(const tour_t *tour, tf_id id)
{
    int found = -1;
    for (int region = 0; region < TOUR_REGIONS; region++)
        if (tour->theatres[region]->world && world_object(tour->theatres[region]->world, id)) {
            assert_int_equal(found, -1);
            found = region;
        }
    return found;
}

theatre_t *with(const tour_t *tour, tf_id id)
{
    int region = tour_region_of(tour, id);
    assert_true(region >= 0);
    return tour->theatres[region];
}

tf_id put_at(const tour_t *tour, int kind, tf_id holder, int32_t x, int32_t y)
{
    theatre_t *theatre = with(tour, holder);
    tf_id id = world_spawn(theatre->world, theatre->kinds[kind].name, holder, x, y, tf_nil(),
                           &theatre->problem);
    assert_true(id);
    return id;
}

bool tour_try_cargo(tour_t *tour, bytes_t cargo)
{
    theatre_t *east = tour->theatres[EAST];
    uint64_t hash = world_hash(east->world);
    bool has_landed = world_land(east->world, DEFAULT_REGION, cargo, &east->problem);
    check(east, true);
    if (has_landed) {
        tick(east);
        return true;
    }
    assert_int_equal(world_hash(east->world), hash);
    assert_false(world_take_cargo(east->world, &(cargo_t){0}));
    return false;
}

size_t tour_count_trails(const tour_t *tour)
{
    size_t count = 0;
    tour_each (theatre, tour)
        count += theatre->world ? theatre->world->almanac->trails.by_id.count : 0;
    return count;
}
