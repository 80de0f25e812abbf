// Fields that go to their regions, at the set-up and when a reload moves them.
#include "tests/world/tour.h"

TEST(the_set_up_founds_each_region_with_its_fields_and_its_own_ids)
{
    tour_t *tour = tour_new();
    placement_t sign = {.key = 1, .kind = WALKER, .x = 2, .y = 3, .width = 1, .height = 1};
    tour_each (theatre, tour) {
        theatre->seed = 77;
        theatre->layouts[CELLAR].placements = &sign;
        theatre->layouts[CELLAR].placement_count = 1;
    }
    tour_open(tour);
    const world_t *home = tour->theatres[HOME]->world, *east = tour->theatres[EAST]->world;
    assert_string_equal(world_region(east), "east");
    assert_string_equal(world_region_at(east, NORTH), "north");
    assert_null(world_region_at(east, WEST));
    assert_int_equal(world_seed(east), 77);
    assert_int_equal(world_find_field(east, "post"), tour->post);
    assert_int_equal(tour_region_of(tour, tour->post), NORTH);
    assert_stands(tour, tour->cellar + 1, tour->cellar, 2, 3);
    assert_string_equal(mail_of(tour, tour->cellar + 1), "Spawned");
    assert_string_equal(world_region_toward(home, tour->cellar + 1), "east");
    assert_string_equal(world_region_toward(east, tour->post), "north");
    assert_null(world_region_toward(east, tour->cellar));
    assert_int_equal(put_at(tour, ITEM, tour->post, 0, 0), ((tf_id)NORTH << REGION_ID_BITS) + 1);
    tour_close(tour);
}

TEST(an_old_world_is_split_rearranged_and_joined_again_with_everything_kept)
{
    tour_t *tour = tour_new();
    tour_assign(tour, CELLAR, HOME);
    tour_assign(tour, POST, HOME);
    tour_each (theatre, tour)
        theatre->rules.region_count = 0;
    theatre_t *home = tour_open(tour)->theatres[HOME];
    tf_id walker = put(home, WALKER, 1, 1), item = put_in(home, ITEM, walker);
    tf_id ann = player_join(home->world, "Ann", &home->problem);
    player_quit(home->world, ann);
    order(home, walker, SET_TILE, 1, 1, 9);
    order(home, walker, AFTER, 2, 4);
    order(home, walker, SEND, ann, 5);
    order(home, walker, SEND, item, 6);
    tick(home);
    static const int moves[] = {EAST, WEST, NORTH, HOME};
    for (size_t i = 0; i < COUNT_OF(moves); i++) {
        tour_assign(tour, YARD, moves[i]);
        tour_each (theatre, tour)
            theatre->rules.region_count = moves[i] == HOME ? 0 : theatre->rules.region_count;
        tour_reload(tour);
        tour_land_all(tour);
        theatre_t *theatre = tour->theatres[moves[i]];
        assert_int_equal(tour_region_of(tour, item), moves[i]);
        assert_int_equal(world_now(tour->theatres[EAST]->world), 1);
        assert_stands(tour, walker, tour->yard, 1, 1);
        assert_int_equal(world_tile(theatre->world, tour->yard, "walls", 1, 1), 9);
        assert_true(world_is_parked(theatre->world, world_object(theatre->world, ann)));
        assert_string_equal(mail(theatre, ann), "Note n=5");
        assert_string_equal(mail(theatre, item), "Note n=6");
        assert_string_equal(world_locate_player(home->world, "Ann").region, tour_regions[moves[i]]);
    }
    tick(home);
    assert_string_equal(mail(home, walker), "Alarm n=4");
    assert_string_equal(world_region_at(home->world, WEST), "west");
    tour_close(tour);
}

TEST(what_outruns_a_moving_field_still_reaches_it)
{
    tour_t *tour = tour_open(tour_new());
    tf_id walker = put_at(tour, WALKER, tour->yard, 0, 0);
    tour_assign(tour, CELLAR, NORTH);
    tour_reload(tour);
    ask(tour, walker, SEND, tour->cellar, 1);
    ask(tour, walker, TELEPORT, tour->cellar, 3, 3);
    tick(tour->theatres[HOME]);
    assert_true(tour_land(tour, HOME, NORTH));
    assert_int_equal(tour_region_of(tour, tour->cellar), -1);
    tour_land_all(tour);
    assert_contains(mail_of(tour, tour->cellar), "Note n=1");
    assert_stands(tour, walker, tour->cellar, 3, 3);
    tour_close(tour);
}

TEST(a_new_field_is_made_once_and_a_dropped_one_is_forgotten)
{
    tour_t *tour = tour_open(tour_new());
    size_t trails = tour_count_trails(tour);
    tour_assign(tour, ARENA, EAST);
    tour_each (theatre, tour)
        theatre->layouts[ARENA].is_template = false;
    tour_reload(tour);
    tour_land_all(tour);
    tf_id arena = world_find_field(tour->theatres[NORTH]->world, "arena");
    assert_int_equal(arena, tour->post + 1);
    assert_int_equal(tour_region_of(tour, arena), EAST);
    tour_each (theatre, tour)
        theatre->rules.layout_count--;
    tour_reload(tour);
    tour_land_all(tour);
    assert_int_equal(tour_region_of(tour, arena), -1);
    assert_int_equal(tour_count_trails(tour), trails);
    tour_close(tour);
}

TEST(a_placed_sensor_has_its_rectangle_in_its_maps_region_and_is_not_made_again)
{
    tour_t *tour = tour_new();
    placement_t zone = {.key = 1, .kind = PLATE, .width = 2, .height = 2}, moved = zone;
    tour_each (theatre, tour) {
        theatre->layouts[CELLAR].placements = &zone;
        theatre->layouts[CELLAR].placement_count = 1;
    }
    theatre_t *east = tour_open(tour)->theatres[EAST];
    tf_id plate = tour->cellar + 1;
    for (int round = 0; round < 2; round++) {
        tour_tick(tour);
        put_at(tour, ITEM, tour->cellar, 1, 1);
        assert_contains(mail(east, plate), "Entered");
        ask(tour, plate, TELEPORT, tour->yard);
        tour_tick(tour);
        moved.x = round;
        east->layouts[CELLAR].placements = &moved;
        assert_true(theatre_reload(east, east));
        assert_int_equal(world_population(east->world, PLATE), 0);
        ask(tour, plate, TELEPORT, tour->cellar);
    }
    tour_close(tour);
}

TEST(a_sensor_has_its_rectangle_again_when_a_moved_field_brings_it_back)
{
    tour_t *tour = tour_new();
    placement_t zone = {.key = 1, .kind = PLATE, .width = 2, .height = 2};
    tour_each (theatre, tour) {
        theatre->layouts[CELLAR].placements = &zone;
        theatre->layouts[CELLAR].placement_count = 1;
    }
    theatre_t *east = tour_open(tour)->theatres[EAST];
    ask(tour, tour->cellar + 1, TELEPORT, tour->yard);
    tour_tick(tour);
    tour_assign(tour, YARD, EAST);
    tour_reload(tour);
    tour_land_all(tour);
    uint64_t hash = world_hash(east->world);
    assert_true(theatre_reload(east, east));
    assert_int_equal(world_hash(east->world), hash);
    put_at(tour, ITEM, tour->yard, 1, 1);
    assert_contains(mail(east, tour->cellar + 1), "Entered");
    tour_close(tour);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_set_up_founds_each_region_with_its_fields_and_its_own_ids),
        cmocka_unit_test(an_old_world_is_split_rearranged_and_joined_again_with_everything_kept),
        cmocka_unit_test(what_outruns_a_moving_field_still_reaches_it),
        cmocka_unit_test(a_new_field_is_made_once_and_a_dropped_one_is_forgotten),
        cmocka_unit_test(
            a_placed_sensor_has_its_rectangle_in_its_maps_region_and_is_not_made_again),
        cmocka_unit_test(a_sensor_has_its_rectangle_again_when_a_moved_field_brings_it_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
