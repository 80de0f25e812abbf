// The inspector and the timeline, with the model's admin socket played.
#include "tests/ui/fixture.h"

#define JSON(...) #__VA_ARGS__

static void report(screen_fixture_t *fixture, const char *status)
{
    fixture->admin->status = status;
    fixture_pass(fixture, SECOND);
}

FIXTURE_TEST(the_inspector_shows_the_tick_time_and_pauses_and_steps)
{
    fixture_join(FIXTURE, AS_AUTHOR);
    report(FIXTURE, JSON({"tick" : 77, "tick_ms" : 1.25, "tick_rate" : 20}));
    assert_hides(FIXTURE, "1.25");
    fixture_tap(FIXTURE, "F3");
    assert_shows(FIXTURE, "1.25 ms of 50");
    fixture_click(FIXTURE, fixture_find(FIXTURE, "Pause")->box);
    report(FIXTURE, JSON({"paused" : true}));
    assert_shows(FIXTURE, "Resume");
    fixture_tap(FIXTURE, "F6");
    fixture_tap(FIXTURE, "F5");
    assert_heard(FIXTURE->admin, "pause, step, resume");
}

FIXTURE_TEST(a_click_shows_an_objects_state_and_mail)
{
    fixture_join(FIXTURE, AS_AUTHOR);
    FIXTURE->admin->object = JSON({
        "id" : 2,
        "kind" : "player",
        "state" : {"purse" : 12},
        "inbox" : [ {"type" : "Paid", "sender" : 9, "body" : {"amount" : 345}} ]
    });
    fixture_tap(FIXTURE, "F3");
    fixture_click(FIXTURE, fixture_typed(FIXTURE, DRAW_IMAGE)->box);
    assert_heard(FIXTURE->admin, "inspect #2");
    assert_heard(FIXTURE->gateway, "");
    assert_shows(FIXTURE, "player #2");
    assert_int_equal(fixture_find(FIXTURE, "purse")->box.y, fixture_find(FIXTURE, "12")->box.y);
    assert_shows(FIXTURE, "Paid from #9");
    assert_shows(FIXTURE, "345");

    FIXTURE->admin->refusal = "there is no object 2";
    fixture_pass(FIXTURE, SECOND);
    assert_shows(FIXTURE, "there is no object 2");
    assert_hides(FIXTURE, "purse");
}

FIXTURE_TEST(errors_show_even_with_the_inspector_closed)
{
    fixture_join(FIXTURE, AS_AUTHOR);
    report(FIXTURE, JSON({
               "reload_error" : "game.lua:3: oops",
               "errors" : [ {"kind" : "coin", "object" : 4, "count" : 2, "reason" : "coin.lua:9"} ]
           }));
    assert_shows(FIXTURE, "game.lua:3: oops");
    fixture_click(FIXTURE, fixture_find(FIXTURE, "1 script error")->box);
    assert_shows(FIXTURE, "coin #4");
    assert_shows(FIXTURE, "coin.lua:9");
    report(FIXTURE, JSON({"reload_error" : ""}));
    assert_hides(FIXTURE, "oops");
    report(FIXTURE, JSON({"reload_warning" : "state 'total' was dropped"}));
    assert_shows(FIXTURE, "state 'total' was dropped");
}

FIXTURE_TEST(a_player_has_no_inspector)
{
    fixture_join(FIXTURE, AS_PLAYER);
    uint64_t before = canvas_fingerprint(FIXTURE->canvas);
    fixture_tap(FIXTURE, "F3");
    fixture_tap(FIXTURE, "F5");
    assert_int_equal(canvas_fingerprint(FIXTURE->canvas), before);
    assert_heard(FIXTURE->gateway, "");
}

#define PAUSED_AT(tick)                                                                            \
    "{\"paused\": true, \"tick\": " #tick ", \"replay\": {\"first\": 100, \"last\": 300}}"

FIXTURE_TEST(the_timeline_plays_steps_and_changes_speed)
{
    fixture_join(FIXTURE, AS_REPLAY_VIEWER);
    report(FIXTURE, PAUSED_AT(150));
    assert_shows(FIXTURE, "tick 150 / 300");
    const char *keys[] = {"Space", ".", ",", "]", "[", "Home", "End"};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        fixture_tap(FIXTURE, keys[i]);
    assert_heard(FIXTURE->admin, "resume, step, seek 149, speed 2, speed 0.5, seek 100, seek 300");
    report(FIXTURE, PAUSED_AT(300));
    fixture_tap(FIXTURE, "Space");
    assert_heard(FIXTURE->admin, "seek 100, resume");
}

FIXTURE_TEST(dragging_along_the_timeline_queues_no_backlog_of_seeks)
{
    fixture_join(FIXTURE, AS_REPLAY_VIEWER);
    report(FIXTURE, PAUSED_AT(150));
    rect_t track = {0};
    vector_each (hit, &FIXTURE->canvas->hit_areas)
        if (hit->type == HIT_SEEK)
            track = hit->box;
    int middle = track.x + track.w / 2;
    screen_handle(FIXTURE->screen, &(input_event_t){EVENT_CLICK, .x = middle, .y = track.y});
    for (int x = middle; x < 2000; x++)
        screen_handle(FIXTURE->screen, &(input_event_t){EVENT_POINT, .x = x});
    fixture_do(FIXTURE, (input_event_t){.type = EVENT_UNCLICK});
    fixture_do(FIXTURE, (input_event_t){EVENT_POINT, .x = middle, .y = track.y});
    assert_heard(FIXTURE->admin, "seek 200, seek 300");
}

FIXTURE_TEST(a_late_answer_about_another_object_is_not_shown)
{
    fixture_join(FIXTURE, AS_AUTHOR);
    FIXTURE->admin->object = JSON({"id" : 2, "kind" : "player"});
    fixture_tap(FIXTURE, "F3");
    rect_t ada = fixture_typed(FIXTURE, DRAW_IMAGE)->box;
    input_event_t click = {EVENT_CLICK, .x = ada.x + ada.w / 2, .y = ada.y + ada.h / 2};
    screen_handle(FIXTURE->screen, &click);
    screen_draw(FIXTURE->screen, &FIXTURE->frame); // which asks about her
    click.x -= 3 * CELL;
    fixture_do(FIXTURE, click);
    assert_heard(FIXTURE->admin, "inspect #2");
    assert_hides(FIXTURE, "player #2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(the_inspector_shows_the_tick_time_and_pauses_and_steps),
        fixture_test(a_click_shows_an_objects_state_and_mail),
        fixture_test(errors_show_even_with_the_inspector_closed),
        fixture_test(a_player_has_no_inspector),
        fixture_test(the_timeline_plays_steps_and_changes_speed),
        fixture_test(dragging_along_the_timeline_queues_no_backlog_of_seeks),
        fixture_test(a_late_answer_about_another_object_is_not_shown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
