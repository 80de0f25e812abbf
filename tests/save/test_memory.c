// A model under a cap on its memory, which is set with prlimit once it runs.
#include <stdio.h>
#include <sys/resource.h>

#include "base/text.h"
#include "tests/model/gateway.h"

#define CRATE "state = { weight = 1 }"

enum { MIB = 1 << 20 };

// Lets it map so much more than it has now.
static void cap_process(model_rig_t *rig, const process_t *model, size_t room)
{
    char *status = text_format("/proc/%d/status", process_id(model));
    const char *line = rig_run(rig, 0, WORDS("grep", "^VmData:", status));
    rlim_t size = 1024 * strtoull(line + strlen("VmData:"), NULL, 10) + room;
    struct rlimit limit = {room ? size : RLIM_INFINITY, RLIM_INFINITY};
    assert_int_equal(prlimit(process_id(model), RLIMIT_DATA, &limit, NULL), 0);
    free(status);
}

static void cap(model_rig_t *rig, size_t room)
{
    cap_process(rig, rig->model, room);
}

static void assert_pauses(model_rig_t *rig, const char *rules, const char *cause)
{
    rig_edit(rig, "game.lua", "store = {",
             "hall = { width = 2000, height = 2000, template = true }, store = {");
    rig_serve(rig, WORDS("--set", "crates=1"));
    rig_add(rig, 5);
    admin("step");
    rig_edit(rig, "game.lua", CRATE, rules);
    admin("reload");
    cap(rig, 96 * MIB);
    admin("resume");
    wait_until(json_is_true(json_at(admin("status"), "paused")));
    assert_contains(text_at(rig->json, "reason"), "out of memory");
    assert_contains(text_at(rig->json, "reason"), cause);
    assert_true(process_is_running(rig->model));
    assert_string_equal(process_output(rig->model), "ready\n");

    cap(rig, 0);
    rig_edit(rig, "game.lua", rules, CRATE);
    admin("reload");
    admin("step");
    assert_int_equal(integer_at(admin("inspect", "2"), "state.total"), 5);
    rig_run(rig, 0, REPLAY("--verify"));
}

RIG_TEST(fields_that_are_spawned_in_a_loop_pause_the_world)
{
    assert_pauses(rig,
                  CRATE ", every = 1, update = function(_, act)"
                        " for _ = 1, 200 do act:spawn_field('hall') end end",
                  "crate");
}

RIG_TEST(so_do_timers_that_pile_up)
{
    assert_pauses(rig,
                  CRATE ", every = 1, update = function(_, act) local text = ('x'):rep(60000)"
                        " for i = 1, 100 do act:after(100000, 'Wake', { i, text }) end end",
                  "tick"); // its snapshot may be the first to run out, and names no kind
}

// Its crates hold 40 MB, which a dump, a reload or a snapshot must copy.
static void serve_heavy_world(model_rig_t *rig)
{
    rig_edit(rig, "game.lua", CRATE,
             "state = { text = '' }, gather = function() return true end,"
             "update = function(self) self.text = self.id .. ('x'):rep(40000) end");
    rig_serve(rig, WORDS("--set", "crates=1000"));
    admin("step");
    rig_stop(rig);
    rig_serve(rig, NULL);
}

RIG_TEST(a_dump_or_a_reload_that_does_not_fit_is_refused)
{
    serve_heavy_world(rig);
    fake_gateway_t *gateway = gateway_new(rig->data);
    seat_t *ada = gateway_play(gateway, 1, "Ada");
    rig_edit(rig, "game.lua", "\"Market\"", "\"Fair\"");
    // With more room each gets further before it fails.
    for (size_t room = 16; room <= 96; room += 40) {
        cap(rig, room * MIB);
        assert_contains(admin_refusal("dump"), "out of memory");
        assert_contains(admin_refusal("reload"), "out of memory");
        gateway_poll(gateway);
    }
    gateway_chat(gateway, 1, 1, "1");
    gateway_wait(gateway, ada->answered == 1);
    assert_false(gateway->is_broken);
    cap(rig, 0);
    admin("reload");
    assert_string_equal(text_at(admin("status"), "title"), "Fair");
    rig_run(rig, 0, REPLAY("--verify"));
    gateway_destroy(&gateway);
}

RIG_TEST(a_snapshot_that_does_not_fit_pauses_the_world_and_a_stop_loses_nothing)
{
    serve_heavy_world(rig);
    rig_stop(rig);
    rig_serve(rig, WORDS("--keep", "0")); // which wants a snapshot after each second of ticks
    cap(rig, 16 * MIB);
    admin("send", "2", "Add", "{\"amount\": 5}");
    assert_contains(admin_refusal("step", "1000"), "'admin status' tells why");
    assert_contains(text_at(admin("status"), "reason"), "out of memory for a snapshot");
    rig_stop(rig);
    rig_serve(rig, NULL);
    assert_int_equal(integer_at(admin("inspect", "2"), "state.total"), 5);
}

RIG_TEST(a_parcel_that_its_receiver_has_no_room_for_is_logged_and_lands_later)
{
    rig_edit(rig, "game.lua", "store = {", "depot = { region = 'north' }, store = {");
    rig_edit(rig, "game.lua", CRATE,
             "gather = function() return true end, update = function(self, act)"
             " act:send('depot', 'Bulk', { text = self.id .. ('x'):rep(40000) }) end");
    process_t *north = process_start_with(SERVE, WORDS("--region", "north"));
    rig_serve(rig, WORDS("--set", "crates=1000", "--paused", "for the test"));
    wait_until(!integer_at(admin("--region", "default", "status"), "borders.north.owed"));
    cap_process(rig, north, 32 * MIB);
    admin("--region", "default", "step");
    wait_until(strstr(process_errors(rig->model), "region north may lack the memory"));
    cap_process(rig, north, 0);
    wait_until(!integer_at(admin("--region", "default", "status"), "borders.north.owed"));
    process_destroy(&north);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(fields_that_are_spawned_in_a_loop_pause_the_world),
        rig_test(so_do_timers_that_pile_up),
        rig_test(a_dump_or_a_reload_that_does_not_fit_is_refused),
        rig_test(a_snapshot_that_does_not_fit_pauses_the_world_and_a_stop_loses_nothing),
        rig_test(a_parcel_that_its_receiver_has_no_room_for_is_logged_and_lands_later),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
