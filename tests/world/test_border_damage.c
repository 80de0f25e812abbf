// Damaged cargo, and the damaged snapshot of a region.
#include "model/world/snapshot.h"
#include "tests/world/tour.h"

// Has the default region send the east some of everything. Returns those bytes.
static bytes_t send_assorted_cargo(tour_t *tour)
{
    theatre_t *home = tour->theatres[HOME];
    tf_id ann = player_join(home->world, "Ann", &home->problem), giver = put(home, WALKER, 3, 3);
    tf_id coin = put_in(home, ITEM, giver);
    put_in(home, PLATE, ann);
    order(home, giver, SHOW, ann);
    order(home, giver, SAY, ann);
    order(home, giver, SEND, ann, 1);
    order(home, giver, SEND, tour->cellar, 2);
    order(home, giver, GIVE, coin, ((tf_id)EAST << REGION_ID_BITS) + 1);
    order(home, giver, SPAWN_ARENA);
    order(home, ann, AFTER, 5, 3);
    order(home, ann, SET_COINS, 8);
    order(home, ann, TELEPORT, tour->cellar, 1, 1);
    tick(home);
    tour_collect(tour);
    assert_int_equal(tour->afloat.items[0].to, EAST);
    return buffer_bytes(&tour->afloat.items[0].bytes);
}

static tour_t *open_with_far_arenas(void)
{
    tour_t *tour = tour_new();
    tour_assign(tour, ARENA, EAST);
    return tour_open(tour);
}

TEST(damaged_cargo_is_refused_and_changes_nothing)
{
    tour_t *source = open_with_far_arenas(), *tour = open_with_far_arenas();
    bytes_t whole = send_assorted_cargo(source);
    size_t refused = 0;
    for (size_t i = 0; i < whole.size * 3; i++) {
        uint8_t *damaged = memory_copy(whole.data, whole.size);
        damaged[i / 3] ^= (const uint8_t[]){0, 0x01, 0x84}[i % 3];
        if (tour_try_cargo(tour, (bytes_t){damaged, i % 3 ? whole.size : i / 3})) {
            tour_close(tour);
            tour = open_with_far_arenas();
        } else {
            refused++;
        }
        free(damaged);
    }
    assert_true(refused > whole.size);
    assert_true(tour_try_cargo(tour, whole));
    for (cargo_t cargo; world_take_cargo(tour->theatres[EAST]->world, &cargo);)
        continue;
    assert_false(tour_try_cargo(tour, whole));
    assert_contains(tour->theatres[EAST]->problem.text, "cargo from region 'default': object ");
    theatre_t *west = tour->theatres[WEST];
    assert_null(world_found(&west->rules, whole, NULL, &west->problem));
    tour_close(tour);
    tour_close(source);
}

TEST(a_regions_damaged_snapshot_is_refused_or_sound)
{
    tour_t *tour = open_with_far_arenas();
    send_assorted_cargo(tour);
    tour_land_all(tour);
    theatre_t *home = tour->theatres[HOME];
    buffer_t bytes = {0};
    snapshot_write(home->world, &bytes);
    size_t refused = 0;
    for (size_t i = 0; i < bytes.count * 8; i++) {
        bytes.items[i / 8] ^= 1u << i % 8;
        world_t *world = snapshot_read(buffer_bytes(&bytes), &home->rules, NULL, &home->problem);
        if (world && !world_check(world, &home->problem))
            fail_msg("bit %zu: %s", i, home->problem.text);
        refused += !world;
        world_destroy(&world);
        bytes.items[i / 8] ^= 1u << i % 8;
    }
    assert_true(refused > bytes.count);
    vector_free(&bytes);
    tour_close(tour);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(damaged_cargo_is_refused_and_changes_nothing),
        cmocka_unit_test(a_regions_damaged_snapshot_is_refused_or_sound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
