#include "model/world/players/record.h"
#include "tests/world/theatre.h"

static tf_id join(theatre_t *theatre, const char *name)
{
    tf_id id = player_join(theatre->world, name, &theatre->problem);
    assert_int_not_equal(id, 0);
    return id;
}

TEST(one_who_quits_is_parked_with_bag_and_mail_and_comes_back_nearby)
{
    theatre_t *theatre = theatre_open(theatre_new(5, 1));
    tf_id ann = join(theatre, "Ann"), apple = put_in(theatre, ITEM, ann);
    assert_true(
        player_input(theatre->world, ann, &(input_t){"up", .down = true}, &theatre->problem));
    tick(theatre);
    player_quit(theatre->world, ann);
    assert_string_equal(mail(theatre, ann), "Input action=up down=0; Quit");
    tick(theatre);
    order(theatre, put(theatre, WALKER, 0, 0), SEND, ann, 9);
    tick(theatre);
    tick(theatre);

    assert_int_equal(join(theatre, "ANN"), ann);
    assert_at(theatre, ann, 1, 0);
    assert_int_equal(about(theatre, apple).holder, ann);
    assert_string_equal(about(theatre, ann).name, "Ann");
    assert_string_equal(mail(theatre, ann), "Joined; Note n=9");
    theatre_close(theatre);
}

TEST(a_refused_join_changes_nothing)
{
    theatre_t *theatre = theatre_open(theatre_new(1, 1));
    join(theatre, "Ann");
    uint64_t hash = world_hash(theatre->world);
    assert_false(player_join(theatre->world, "Bo", &theatre->problem));
    assert_contains(theatre->problem.text, "no free cell");
    assert_false(player_join(theatre->world, "B\xff", &theatre->problem));
    assert_int_equal(world_hash(theatre->world), hash);
    assert_int_equal(theatre->world->players->records.count, 1);
    theatre_close(theatre);
}

TEST(a_panel_is_answered_once_and_only_with_a_choice_on_offer)
{
    theatre_t *theatre = theatre_open(theatre_new(5, 1));
    tf_id ann = join(theatre, "Ann"), sign = put(theatre, ITEM, 2, 0);
    order(theatre, sign, SHOW, ann);
    tick(theatre);
    answer_t answer = {"ask", player_panel(theatre->world, ann, 0)->serial, .choice = 3};
    assert_false(player_answer(theatre->world, ann, &answer, &theatre->problem));
    answer.choice = 2;
    assert_true(player_answer(theatre->world, ann, &answer, &theatre->problem));
    assert_false(player_answer(theatre->world, ann, &answer, &theatre->problem));
    assert_string_equal(mail(theatre, sign), "Answer choice=2 panel=ask text=no");

    order(theatre, sign, SHOW, ann);
    tick(theatre);
    answer = (answer_t){"ask", player_panel(theatre->world, ann, 0)->serial, .dismiss = true};
    assert_true(player_answer(theatre->world, ann, &answer, &theatre->problem));
    assert_string_equal(mail(theatre, sign), "Dismissed panel=ask");
    theatre_close(theatre);
}

TEST(a_player_outlives_its_holder_and_is_reborn_if_removed_online)
{
    theatre_t *theatre = theatre_open(theatre_new(5, 1));
    tf_id ann = join(theatre, "Ann"), cart = put(theatre, ITEM, 4, 0);
    order(theatre, ann, ENTER, cart);
    tick(theatre);
    assert_at(theatre, ann, 4, 0);
    order(theatre, cart, REMOVE);
    tick(theatre);
    assert_int_equal(about(theatre, ann).holder, theatre->yard);

    order(theatre, ann, REMOVE);
    tick(theatre);
    tf_id reborn = world_find_player(theatre->world, "Ann");
    assert_true(reborn > ann && about(theatre, reborn).online);
    assert_string_equal(mail(theatre, reborn), "Spawned; Joined");
    theatre_close(theatre);
}

TEST(a_player_sent_to_a_full_start_comes_back_when_a_cell_is_free)
{
    for (rules_version_t version = RULES_NEWEST; version <= RULES_0_1; version++) {
        theatre_t *theatre = theatre_new(1, 1);
        theatre->rules.version = version;
        tf_id ann = join(theatre_open(theatre), "Ann"), cart = put(theatre, ITEM, 0, 0);
        order(theatre, ann, ENTER, cart);
        tick(theatre);
        tf_id blocker = put(theatre, WALKER, 0, 0);
        order(theatre, cart, REMOVE);
        tick(theatre);
        assert_true(world_is_parked(theatre->world, world_object(theatre->world, ann)));
        assert_true(theatre_reload(theatre, theatre));
        order(theatre, blocker, REMOVE);
        tick(theatre);
        assert_int_equal(world_is_parked(theatre->world, world_object(theatre->world, ann)),
                         version == RULES_0_1);
        theatre_close(theatre);
    }
}

TEST(a_deleted_player_takes_its_bag_along_and_frees_its_name)
{
    theatre_t *theatre = theatre_open(theatre_new(5, 1));
    tf_id ann = join(theatre, "Ann"), apple = put_in(theatre, ITEM, ann);
    assert_false(player_delete(theatre->world, apple, &theatre->problem));
    assert_true(player_delete(theatre->world, ann, &theatre->problem));
    tick(theatre);
    assert_int_equal(about(theatre, apple).id, 0);
    assert_int_equal(world_find_player(theatre->world, "Ann"), 0);
    assert_string_equal(about(theatre, join(theatre, "ANN")).name, "ANN");
    theatre_close(theatre);
}

TEST(names_that_fold_together_stay_two_players)
{
    theatre_t *theatre = theatre_open(theatre_new(5, 1));
    tf_id older = join(theatre, "Ann");
    tf_id newer = player_join_exactly(theatre->world, "ANN", &theatre->problem);
    assert_true(newer > older && theatre_reload(theatre, theatre));
    assert_int_equal(world_find_player(theatre->world, "ANN"), newer);
    assert_int_equal(world_find_player(theatre->world, "Ann"), older);
    assert_int_equal(world_find_player(theatre->world, "ann"), older);
    assert_true(player_delete(theatre->world, older, &theatre->problem));
    assert_int_equal(world_find_player(theatre->world, "Ann"), newer);
    theatre_close(theatre);
}

// With `seen` as the player who is to see it, or else in a new field's state.
static void tint_wrongly(theatre_t *theatre, const tf_self *self, tf_act *act)
{
    if (strcmp(tf_about_self(self).kind, "item") != 0)
        return;
    tf_value state = tf_table(act, &(tf_entry){tf_string("word"), tf_string("red")}, 1);
    if (theatre->seen)
        tf_see(act, theatre->seen, state);
    else
        tf_spawn_field(act, "arena", state);
}

TEST(what_cannot_be_shown_is_refused_in_a_look_and_in_a_new_fields_state)
{
    for (int is_look = 0; is_look < 2; is_look++) {
        theatre_t *theatre = theatre_new(5, 1);
        theatre->kinds[ITEM].look = theatre->kinds[KEEPER].look =
            (kind_look_t){.state[LOOK_TINT] = SECRET_WORD + 1, .drawn_state = 1 << SECRET_WORD};
        theatre->update = tint_wrongly;
        put(theatre_open(theatre), ITEM, 2, 0);
        theatre->seen = is_look ? join(theatre, "Ann") : 0;
        tick(theatre);
        assert_int_equal(theatre->faults, 1);
        assert_contains(theatre->problem.text, "word: expected \"#RRGGBB\"");
        theatre_close(theatre);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_who_quits_is_parked_with_bag_and_mail_and_comes_back_nearby),
        cmocka_unit_test(a_refused_join_changes_nothing),
        cmocka_unit_test(a_player_sent_to_a_full_start_comes_back_when_a_cell_is_free),
        cmocka_unit_test(a_deleted_player_takes_its_bag_along_and_frees_its_name),
        cmocka_unit_test(names_that_fold_together_stay_two_players),
        cmocka_unit_test(a_panel_is_answered_once_and_only_with_a_choice_on_offer),
        cmocka_unit_test(a_player_outlives_its_holder_and_is_reborn_if_removed_online),
        cmocka_unit_test(what_cannot_be_shown_is_refused_in_a_look_and_in_a_new_fields_state),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
