// The rules for mail, objects and requests that cross between regions.
#include <inttypes.h>
#include <stdio.h>

#include "tests/world/tour.h"

static void assert_blocked(const tour_t *tour, tf_id asker, tf_id object, const char *rest)
{
    char expected[100];
    snprintf(expected, sizeof expected, "Blocked object=%" PRIu64 " %s", object, rest);
    assert_contains(mail_of(tour, asker), expected);
}

static tf_id spawned_field(const tour_t *tour, tf_id asker)
{
    tf_inbox inbox = world_inbox(with(tour, asker)->world, asker);
    assert_int_equal(inbox.count, 1);
    assert_string_equal(tf_message_type(inbox.messages[0]), "FieldSpawned");
    return (tf_id)tf_table_get(tf_message_body(inbox.messages[0]), "object").integer;
}

TEST(a_game_with_no_regions_has_no_border)
{
    theatre_t *theatre = theatre_open(theatre_new(3, 1));
    order(theatre, put(theatre, WALKER, 0, 0), SEND, UINT64_C(1) << REGION_ID_BITS | 1);
    tick(theatre);
    assert_string_equal(world_region(theatre->world), DEFAULT_REGION);
    assert_null(world_region_at(theatre->world, 0));
    assert_false(world_take_cargo(theatre->world, &(cargo_t){0}));
    assert_false(world_land(theatre->world, "east", (bytes_t){0}, &theatre->problem));
    theatre_close(theatre);
}

TEST(mail_crosses_in_order_and_comes_back_from_nobody)
{
    tour_t *tour = tour_open(tour_new());
    tf_id writer = put_at(tour, ITEM, tour->cellar, 0, 0), nobody = tour->post + 1;
    tf_id reader = put_at(tour, ITEM, tour->post, 0, 0);
    ask(tour, writer, SEND, reader, 2);
    ask(tour, writer, SEND, nobody, 9);
    ask(tour, writer, SEND, reader, 1);
    tour_tick(tour);
    assert_string_equal(mail_of(tour, reader), "Note n=2; Note n=1");
    assert_blocked(tour, writer, nobody, "reason=missing request=send");
    tf_inbox inbox = world_inbox(with(tour, writer)->world, writer);
    assert_int_equal(inbox.count, 1);
    const tf_message *note = tf_message_returned(inbox.messages[0]);
    assert_int_equal(*(const int64_t *)tf_message_payload(note, "number", 8), 9);
    tour_close(tour);
}

TEST(mail_follows_a_mover_until_it_is_destroyed_and_forgotten)
{
    tour_t *tour = tour_open(tour_new());
    size_t trails = tour_count_trails(tour);
    tf_id mover = put_at(tour, WALKER, tour->yard, 0, 0);
    put_at(tour, ITEM, mover, 0, 0);
    ask(tour, mover, TELEPORT, tour->cellar);
    tour_tick(tour);
    ask(tour, mover, TELEPORT, tour->post);
    ask(tour, tour->cellar, SEND, mover, 1);
    ask(tour, tour->post, SEND, mover, 2);
    tour_tick(tour);
    assert_int_equal(tour_region_of(tour, mover), NORTH);
    assert_contains(mail_of(tour, mover), "Note n=1");
    assert_contains(mail_of(tour, mover), "Note n=2");
    assert_true(tour_count_trails(tour) > trails);
    ask(tour, mover, REMOVE);
    ask(tour, tour->cellar, SEND, mover, 3);
    tour_tick(tour);
    assert_blocked(tour, tour->cellar, mover, "reason=missing");
    assert_int_equal(tour_count_trails(tour), trails);
    tour_close(tour);
}

static void count_item_turns(theatre_t *theatre, const tf_self *self, const tf_world *world,
                             tf_inbox inbox)
{
    (void)world;
    theatre->seen += !inbox.count && strcmp(tf_about_self(self).kind, "item") == 0;
}

TEST(an_object_crosses_with_its_state_contents_timers_and_schedule)
{
    tour_t *tour = tour_new();
    tour_each (theatre, tour) {
        theatre->kinds[ITEM].every = 7;
        theatre->gather = count_item_turns;
    }
    tour_open(tour);
    theatre_t *home = tour->theatres[HOME], *east = tour->theatres[EAST];
    tf_id walker = put(home, WALKER, 1, 1), item = put_in(home, ITEM, walker);
    tf_id left = put(home, PLATE, 1, 1), entered = put_at(tour, PLATE, tour->cellar, 2, 3);
    for (int i = 0; i < 9; i++) // the east is behind, so the item was born before its tick 0
        tick(home);
    tick(east);
    order(home, walker, SET_COINS, 12);
    order(home, walker, AFTER, 3, 5);
    order(home, walker, TELEPORT, tour->cellar, 2, 3);
    tick(home);
    assert_int_equal(tour_region_of(tour, walker), -1);
    assert_contains(mail(home, left), "Left how=teleport kind=walker");
    tour_land_all(tour);
    assert_stands(tour, walker, tour->cellar, 2, 3);
    assert_contains(mail(east, entered), "Entered how=teleport kind=walker");
    assert_int_equal(value_of(east, walker, COINS).integer, 12);
    assert_int_equal(about(east, item).holder, walker);
    assert_true(theatre_reload(east, east));
    for (int age = 11; age <= 14; age++) {
        assert_string_equal(mail(east, walker), age == 13 ? "Alarm n=5" : "");
        tick(east);
        assert_int_equal(east->seen, age == 14);
    }
    tour_close(tour);
}

TEST(a_refused_arrival_goes_back_and_is_told_why)
{
    tour_t *tour = tour_open(tour_new());
    tf_id walled = put_at(tour, WALKER, tour->yard, 1, 1),
          late = put_at(tour, WALKER, tour->yard, 3, 3);
    tf_id near = put_at(tour, WALKER, tour->yard, 5, 5),
          follower = put_at(tour, WALKER, tour->yard, 3, 4);
    tf_id keeper = put_at(tour, WALKER, tour->cellar, 2, 2);
    ask(tour, keeper, SET_WALL, 0, 0, true);
    ask(tour, walled, TELEPORT, tour->cellar, 0, 0);
    ask(tour, late, TELEPORT, tour->cellar, 2, 2);
    ask(tour, follower, MOVE, 0, -1);
    ask(tour, near, TELEPORT_NEAR, tour->cellar, 2, 2);
    tour_tick(tour);
    assert_stands(tour, walled, tour->yard, 1, 1);
    assert_string_equal(mail_of(tour, walled), "Blocked reason=wall request=teleport");
    assert_stands(tour, follower, tour->yard, 3, 3);
    assert_int_equal(abs(where(tour, late).x - 3) + abs(where(tour, late).y - 3), 1);
    assert_string_equal(mail_of(tour, late), "Blocked reason=occupied request=teleport");
    assert_int_equal(where(tour, near).field, tour->cellar);
    assert_int_equal(abs(where(tour, near).x - 2) + abs(where(tour, near).y - 2), 1);

    ask(tour, keeper, TELEPORT, tour->yard, 6, 0);
    tick(with(tour, keeper));
    assert_string_equal(mail_of(tour, keeper), "Blocked reason=edge request=teleport");
    tour_close(tour);
}

TEST(rivals_in_one_cargo_are_decided_by_the_contest)
{
    int firsts = 0;
    for (uint64_t seed = 0; seed <= 40; seed++) {
        tour_t *tour = tour_new();
        tour_each (theatre, tour) {
            theatre->seed = seed;
            theatre->rules.contest = seed ? CONTEST_DRAW : CONTEST_BOUNCE;
        }
        tour_open(tour);
        tf_id ann = put_at(tour, WALKER, tour->yard, 0, 0),
              bo = put_at(tour, WALKER, tour->yard, 1, 0);
        ask(tour, ann, TELEPORT, tour->cellar, 1, 1);
        ask(tour, bo, TELEPORT, tour->cellar, 1, 1);
        tour_tick(tour);
        bool ann_won = tour_region_of(tour, ann) == EAST;
        assert_int_equal(ann_won + (tour_region_of(tour, bo) == EAST), seed != 0);
        assert_string_equal(mail_of(tour, ann_won ? bo : ann),
                            "Blocked reason=contest request=teleport");
        firsts += ann_won;
        tour_close(tour);
    }
    assert_in_range(firsts, 8, 32);
}

TEST(one_that_comes_back_is_never_lost)
{
    tour_t *tour = tour_new();
    tour_each (theatre, tour)
        theatre->layouts[ARENA].width = theatre->layouts[ARENA].height = 1;
    tour_open(tour);
    theatre_t *home = tour->theatres[HOME];
    tf_id walker = put(home, WALKER, 3, 3), nowhere = tour->cellar | (tf_id)EAST << REGION_ID_BITS;
    order(home, walker, SPAWN_ARENA);
    tick(home);
    tf_id arena = spawned_field(tour, walker);
    assert_true(world_put(home->world, walker, arena, 0, 0, &home->problem));
    order(home, walker, TELEPORT, nowhere);
    tick(home);
    put_in(home, WALKER, arena);
    tour_land_all(tour);
    assert_stands(tour, walker, arena, 0, 0);
    assert_false(about(home, walker).solid);
    assert_contains(mail(home, walker), "Blocked reason=missing request=teleport");
    assert_contains(mail(home, walker), "Blocked reason=occupied request=set_solid");

    order(home, walker, TELEPORT, nowhere);
    tick(home);
    order(home, arena, REMOVE);
    tour_tick(tour);
    assert_stands(tour, walker, tour->yard, 0, 0);
    tour_close(tour);
}

TEST(gives_fail_together_at_home_and_alone_abroad)
{
    tour_t *tour = tour_open(tour_new());
    tf_id giver = put_at(tour, WALKER, tour->yard, 2, 2),
          taker = put_at(tour, WALKER, tour->cellar, 0, 0);
    tf_id coin = put_at(tour, ITEM, giver, 0, 0), gem = put_at(tour, ITEM, giver, 0, 0);
    ask(tour, giver, GIVE, coin, taker);
    ask(tour, giver, GIVE, gem, tour->cellar);
    tour_tick(tour);
    assert_blocked(tour, giver, coin, "reason=give_failed request=give");
    assert_blocked(tour, giver, gem, "reason=needs_cell request=give");

    ask(tour, giver, GIVE, coin, taker);
    ask(tour, giver, GIVE, gem, taker + 1);
    tour_tick(tour);
    assert_int_equal(where(tour, coin).holder, taker);
    assert_contains(mail_of(tour, taker), "ObjectAdded kind=item");
    assert_int_equal(where(tour, gem).holder, giver);
    assert_blocked(tour, giver, gem, "reason=missing request=give");

    ask(tour, giver, GIVE, gem, taker + 1);
    ask(tour, giver, REMOVE);
    tour_tick(tour);
    assert_stands(tour, gem, tour->yard, 2, 2);
    tour_close(tour);
}

TEST(two_that_enter_each_other_do_not_give_chase_for_ever)
{
    tour_t *tour = tour_open(tour_new());
    tf_id ann = put_at(tour, ITEM, tour->yard, 0, 0), bo = put_at(tour, ITEM, tour->cellar, 0, 0);
    ask(tour, ann, ENTER, bo);
    ask(tour, bo, ENTER, ann);
    tick(tour->theatres[HOME]);
    tick(tour->theatres[EAST]);
    tour_land_all(tour);
    bool ann_is_inside = where(tour, ann).holder == bo;
    assert_contains(mail_of(tour, ann_is_inside ? bo : ann), "Blocked reason=loop request=enter");
    tour_close(tour);
}

TEST(a_move_off_the_edge_leads_into_a_far_neighbour)
{
    tour_t *tour = tour_new();
    neighbour_t beside = {{6, 1, 4, 4}, CELLAR};
    tour_each (theatre, tour) {
        theatre->layouts[YARD].neighbours = &beside;
        theatre->layouts[YARD].neighbour_count = 1;
    }
    tour_open(tour);
    tf_id walker = put_at(tour, WALKER, tour->yard, 5, 3);
    ask(tour, walker, MOVE, 1, 0);
    tour_tick(tour);
    assert_stands(tour, walker, tour->cellar, 0, 2);
    tour_close(tour);
}

// These two take `seen` as their argument.
static void spawn_in_region(theatre_t *theatre, const tf_self *self, tf_act *act)
{
    if (strcmp(tf_about_self(self).kind, "walker") == 0)
        tf_spawn_field_in(act, "arena", tour_regions[theatre->seen], tf_nil());
}

static void go_to_marker(theatre_t *theatre, const tf_self *self, tf_act *act)
{
    const char *marker = tf_get(self, COINS).integer ? "nowhere" : "gate";
    tf_teleport(act, &(tf_destination){.field = theatre->seen, .marker = marker});
}

TEST(a_copy_is_made_in_the_region_that_is_named_and_finds_its_own_markers)
{
    tour_t *tour = tour_new();
    marker_t gate = {"gate", 2, 1};
    tour_assign(tour, ARENA, NORTH);
    tour_each (theatre, tour) {
        theatre->layouts[ARENA].markers = &gate;
        theatre->layouts[ARENA].marker_count = 1;
    }
    theatre_t *home = tour_open(tour)->theatres[HOME];
    tf_id walker = put(home, WALKER, 0, 0);
    order(home, walker, SPAWN_ARENA);
    tour_tick(tour);
    assert_int_equal(tour_region_of(tour, spawned_field(tour, walker)), NORTH);
    home->update = spawn_in_region;
    tf_id arena = 0;
    for (home->seen = HOME; home->seen <= EAST; home->seen++) {
        tour_tick(tour);
        assert_int_equal(tour_region_of(tour, arena = spawned_field(tour, walker)), home->seen);
    }
    home->seen = WEST;
    tour_tick(tour);
    assert_string_equal(home->problem.text, "there is no region 'west'");

    tf_id lost = put(home, WALKER, 1, 0);
    world_set_value(home->world, lost, COINS, tf_integer(1));
    home->update = go_to_marker;
    home->seen = arena;
    tour_tick(tour);
    assert_stands(tour, walker, arena, 2, 1);
    assert_string_equal(mail(home, lost), "Blocked reason=missing request=teleport");
    tour_close(tour);
}

TEST(spawn_in_makes_the_object_in_the_holders_region)
{
    tour_t *tour = tour_open(tour_new());
    tf_id chest = put_at(tour, ITEM, tour->cellar, 0, 0);
    ask(tour, tour->post, SPAWN_IN, ITEM, chest);
    ask(tour, tour->post, SPAWN_IN, ITEM, tour->cellar);
    tour_tick(tour);
    assert_int_equal(where(tour, chest + 1).holder, chest);
    tf_inbox inbox = world_inbox(with(tour, chest)->world, chest + 1);
    assert_int_equal(tf_message_sender(inbox.messages[0]), tour->post);
    assert_string_equal(mail_of(tour, tour->post), "Blocked reason=needs_cell request=spawn_in");
    tour_close(tour);
}

TEST(a_full_border_refuses_what_starts_here_and_passes_on_the_rest)
{
    tour_t *tour = tour_open(tour_new());
    tf_id walker = put_at(tour, WALKER, tour->yard, 0, 0),
          mover = put_at(tour, ITEM, tour->yard, 0, 0);
    ask(tour, mover, TELEPORT, tour->cellar);
    tour_tick(tour);
    world_set_border_full(tour->theatres[HOME]->world, "east", true);
    ask(tour, walker, SEND, mover, 1);
    ask(tour, walker, SPAWN_IN, ITEM, mover);
    ask(tour, walker, TELEPORT, tour->cellar, 1, 1);
    ask(tour, walker, SEND, tour->post, 2);
    ask(tour, tour->post, SEND, mover, 3);
    tour_tick(tour);
    assert_blocked(tour, walker, mover, "reason=full request=send");
    assert_contains(mail_of(tour, walker), "Blocked reason=full request=spawn_in");
    assert_contains(mail_of(tour, walker), "Blocked reason=full request=teleport");
    assert_string_equal(mail_of(tour, tour->post), "Note n=2");
    assert_string_equal(mail_of(tour, mover), "Note n=3");
    tour_close(tour);
}

TEST(the_hash_covers_what_was_sent_and_a_quiet_tick_sends_nothing)
{
    uint64_t hashes[2];
    for (int n = 0; n < 2; n++) {
        tour_t *tour = tour_open(tour_new());
        theatre_t *east = tour->theatres[EAST];
        order(east, tour->cellar, SEND, tour->post, n);
        tour_tick(tour);
        hashes[n] = world_hash(east->world);
        tick(east);
        assert_int_equal(world_hash(east->world), hashes[n]);
        assert_false(world_take_cargo(east->world, &(cargo_t){0}));
        tour_close(tour);
    }
    assert_int_not_equal(hashes[0], hashes[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_with_no_regions_has_no_border),
        cmocka_unit_test(mail_crosses_in_order_and_comes_back_from_nobody),
        cmocka_unit_test(mail_follows_a_mover_until_it_is_destroyed_and_forgotten),
        cmocka_unit_test(an_object_crosses_with_its_state_contents_timers_and_schedule),
        cmocka_unit_test(a_refused_arrival_goes_back_and_is_told_why),
        cmocka_unit_test(rivals_in_one_cargo_are_decided_by_the_contest),
        cmocka_unit_test(one_that_comes_back_is_never_lost),
        cmocka_unit_test(gives_fail_together_at_home_and_alone_abroad),
        cmocka_unit_test(two_that_enter_each_other_do_not_give_chase_for_ever),
        cmocka_unit_test(a_move_off_the_edge_leads_into_a_far_neighbour),
        cmocka_unit_test(a_copy_is_made_in_the_region_that_is_named_and_finds_its_own_markers),
        cmocka_unit_test(spawn_in_makes_the_object_in_the_holders_region),
        cmocka_unit_test(a_full_border_refuses_what_starts_here_and_passes_on_the_rest),
        cmocka_unit_test(the_hash_covers_what_was_sent_and_a_quiet_tick_sends_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
