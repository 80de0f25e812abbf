// Parcels between real models, over their sockets and saves.
#include <sqlite3.h>

#include "base/text.h"
#include "model/command/limits.h"
#include "tests/exchange/trio.h"
#include "tests/model/gateway.h"

enum { REFUSED = 3 }; // the exit status

#define PLAYER_KIND "tf.kind(\"player\""

static void add_to_game(trio_t *trio, const char *setup_of_hills, const char *kinds)
{
    char *setup =
        text_format("local function setup(field) if number == 2 then %s end", setup_of_hills);
    char *declarations = text_format("%s\n" PLAYER_KIND, kinds);
    rig_edit(trio->rig, "game.lua", "local function setup(field)", setup);
    rig_edit(trio->rig, "game.lua", PLAYER_KIND, declarations);
    free(setup);
    free(declarations);
}

// Runs a shell command in north's folder, whose model has stopped.
static void in_north(trio_t *trio, const char *command)
{
    rig_run(trio->rig, 0,
            WORDS("sh", "-c", "cd \"$0\" && eval \"$1\"", trio->folders[TRIO_NORTH], command));
}

static void assert_refused(trio_t *trio, trio_member_t member, const char *text)
{
    assert_int_equal(process_wait(trio->models[member]), REFUSED);
    assert_contains(process_errors(trio->models[member]), text);
    process_destroy(&trio->models[member]);
}

TRIO_TEST(regions_are_founded_in_any_order_with_the_default_regions_settings)
{
    trio_start(trio, TRIO_NORTH, NULL);
    wait_until(trio_has_logged(trio, TRIO_NORTH, "waits for the default region to found it"));
    trio_stop(trio, TRIO_NORTH);
    in_north(trio, "test ! -e save.db");

    trio_start(trio, TRIO_NORTH, NULL);
    trio_start(trio, TRIO_DEFAULT, "--set=couriers=2");
    wait_until(trio_status(trio, TRIO_NORTH, "borders.south.owed"));
    trio_kill(trio, TRIO_DEFAULT);
    trio_start(trio, TRIO_SOUTH, NULL);
    trio_start(trio, TRIO_DEFAULT, NULL);
    trio_await_traffic(trio);
    trio_audit(trio);
    assert_int_equal(trio->realms[TRIO_SOUTH].edition->id, trio->realms[TRIO_DEFAULT].edition->id);
}

TRIO_TEST(a_region_is_not_founded_on_another_game_or_in_anothers_folder)
{
    trio_start(trio, TRIO_DEFAULT, NULL);
    rig_edit(trio->rig, "game.lua", "Borders", "Others");
    trio_start(trio, TRIO_NORTH, NULL);
    assert_int_equal(process_wait(trio->models[TRIO_NORTH]), 1);
    assert_true(trio_has_logged(trio, TRIO_NORTH, "is not the game that the default region runs"));
    trio_stop(trio, TRIO_DEFAULT);
    in_north(trio, "test ! -e save.db && cp ../../save.db .");
    model_rig_t *rig = trio->rig;
    assert_contains(rig_run(rig, 1,
                            WORDS("tickfield-model", "serve", rig->game, "--data", rig->data,
                                  "--region", "north")),
                    "is the save of region default, and not of north");
    assert_contains(rig_run(rig, 2,
                            WORDS("tickfield-model", "serve", rig->game, "--data", rig->data,
                                  "--region", "../north")),
                    "--region takes the name of a region");
}

TRIO_TEST(a_region_that_is_founded_late_has_saved_the_tick_of_its_founding)
{
    model_rig_t *rig = trio->rig;
    rig_edit(rig, "game.lua", "land(3, \"south\")", "land(3)");
    rig_edit(rig, "game.lua", ", region = \"south\"", "");
    trio_start_all(trio);
    wait_until(trio_status(trio, TRIO_NORTH, "tick"));
    admin("step", "5");
    int64_t tick = integer_at(admin("status"), "tick");
    rig_edit(rig, "game.lua", "land(3)", "land(3, \"south\")");
    admin("reload");
    assert_int_equal(trio_status(trio, TRIO_SOUTH, "save.snapshot_tick"), tick);
}

TRIO_TEST(a_named_region_does_not_carry_out_what_is_meant_for_another)
{
    trio_start_all(trio);
    trio_await_traffic(trio);
    assert_contains(rig_run(trio->rig, 1,
                            WORDS("tickfield-admin", "--data", trio->folders[TRIO_NORTH],
                                  "--region", "south", "pause")),
                    "this is the folder of region north");
    assert_false(trio_status(trio, TRIO_NORTH, "paused"));
}

TRIO_TEST(what_is_owed_to_a_killed_region_is_sent_again)
{
    trio_start_all(trio);
    trio_await_traffic(trio);
    trio_kill(trio, TRIO_SOUTH);
    wait_until(trio_has_logged(trio, TRIO_NORTH, "region south does not answer"));
    assert_true(trio_status(trio, TRIO_NORTH, "borders.south.unreachable"));
    fake_gateway_t *gateway = gateway_new(trio->folders[TRIO_NORTH]);
    gateway_wait(gateway, gateway_sample(gateway, "tickfield_parcels_owed south") > 0);
    gateway_destroy(&gateway);
    trio_start(trio, TRIO_SOUTH, NULL);
    wait_until(trio_has_logged(trio, TRIO_NORTH, "region south answers again"));
    for (trio_member_t victim = 0; victim < TRIO_SIZE; victim++) {
        trio_await_traffic(trio);
        trio_kill(trio, victim);
        trio_start(trio, victim, NULL);
    }
    trio_await_traffic(trio);
    trio_audit(trio);
}

TRIO_TEST(an_older_save_and_a_lost_one_are_refused_and_the_latest_goes_on)
{
    trio_start_all(trio);
    trio_await_traffic(trio);
    trio_stop(trio, TRIO_NORTH);
    in_north(trio, "cp save.db older");
    trio_start(trio, TRIO_NORTH, NULL);
    trio_await_traffic(trio);
    trio_stop(trio, TRIO_NORTH);

    in_north(trio, "mv save.db latest");
    trio_start(trio, TRIO_NORTH, NULL);
    assert_refused(trio, TRIO_NORTH, "region north has no save, but region default has had");
    wait_until(trio_has_logged(trio, TRIO_DEFAULT, "region north has stopped"));

    // As `admin backup` marks it. Any of the others would find it out, but none is there.
    trio_stop(trio, TRIO_DEFAULT);
    trio_stop(trio, TRIO_SOUTH);
    char *older = text_format("%s/older", trio->folders[TRIO_NORTH]);
    sqlite3 *database;
    assert_int_equal(sqlite3_open(older, &database), SQLITE_OK);
    assert_int_equal(sqlite3_exec(database, "UPDATE identity SET is_backup = 1", NULL, NULL, NULL),
                     SQLITE_OK);
    sqlite3_close(database);
    free(older);
    in_north(trio, "test ! -e save.db && cp older save.db");
    trio_start(trio, TRIO_NORTH, NULL);
    wait_until(trio_has_logged(trio, TRIO_NORTH, "the save is a backup, so nothing runs until"));
    trio_start(trio, TRIO_SOUTH, NULL);
    assert_refused(trio, TRIO_NORTH, "the save of region north is older than that of region south");

    in_north(trio, "cmp older save.db && rm -f save.db-* && mv latest save.db");
    trio_start(trio, TRIO_DEFAULT, NULL);
    trio_start(trio, TRIO_NORTH, NULL);
    trio_await_traffic(trio);
    trio_audit(trio);
}

TRIO_TEST(an_older_save_is_refused_after_it_has_run_alone)
{
    trio_start_all(trio);
    trio_await_traffic(trio);
    trio_stop(trio, TRIO_NORTH);
    in_north(trio, "cp save.db older");
    trio_start(trio, TRIO_NORTH, NULL);
    trio_await_traffic(trio);
    trio_await_traffic(trio); // so that couriers whom the older save never had have gone on
    trio_stop(trio, TRIO_SOUTH);
    trio_stop(trio, TRIO_DEFAULT);
    trio_stop(trio, TRIO_NORTH);

    in_north(trio, "mv save.db latest && mv older save.db");
    trio_start(trio, TRIO_NORTH, NULL);
    int64_t sent = trio_status(trio, TRIO_NORTH, "borders.south.sent");
    wait_until(trio_status(trio, TRIO_NORTH, "borders.south.sent") > sent + 2);
    trio_start(trio, TRIO_SOUTH, NULL);
    assert_refused(trio, TRIO_NORTH, "older than that of region south");
    in_north(trio, "rm -f save.db-* && mv latest save.db");
    trio_audit(trio);
}

TRIO_TEST(a_default_region_that_has_lost_its_save_makes_way_for_it)
{
    trio_start_all(trio);
    trio_await_traffic(trio);
    trio_stop(trio, TRIO_DEFAULT);
    in_north(trio, "mv ../../save.db latest");
    trio_start(trio, TRIO_DEFAULT, NULL);
    assert_refused(trio, TRIO_DEFAULT, "belongs to a world that was here before this one");
    in_north(trio, "rm -f ../../save.db* && mv latest ../../save.db");
    trio_start(trio, TRIO_DEFAULT, NULL);
    trio_await_traffic(trio);
    trio_audit(trio);
}

static Tf__Join join_from(const char *address, uint64_t journey)
{
    return (Tf__Join){.session = 1, .name = "Ada", .address = (char *)address, .journey = journey};
}

TRIO_TEST(an_account_travels_and_bans_of_addresses_reach_every_region)
{
    model_rig_t *rig = trio->rig;
    trio_start_all(trio);
    fake_gateway_t *home = gateway_new(trio->folders[TRIO_DEFAULT]);
    assert_true(gateway_join(home, 1, join_from("192.0.2.1", 0), 1)->is_welcome);
    gateway_chat(home, 1, 1, "/count");
    gateway_chat(home, 1, 2, "/go hills");

    fake_gateway_t *north = gateway_new(trio->folders[TRIO_NORTH]);
    assert_contains(gateway_join(north, 1, join_from("192.0.2.1", 1), 2)->reason.text,
                    "belongs to someone else");
    seat_t *seat = gateway_join(north, 2, join_from("192.0.2.1", 1), 1);
    assert_int_equal(seat->answered, 2);
    gateway_chat(north, 2, 1, "/count");
    gateway_chat(north, 2, 3, "/count");
    gateway_wait(north, seat->answered == 3);
    admin("ban", "192.0.2.0/24", "noise");
    admin("ban", "198.51.100.7");
    admin("unban", "198.51.100.7");
    gateway_wait(north, seat->is_refused);
    assert_contains(seat->reason.text, "banned your address: noise");
    gateway_destroy(&north);
    gateway_destroy(&home);

    trio_await_traffic(trio);
    trio_audit(trio);
    assert_int_equal(trio_sum(trio, "player", "count"), 2);
    for (trio_member_t member = 0; member < TRIO_SIZE; member++) {
        const realm_t *realm = &trio->realms[member];
        assert_int_equal(realm->address_bans.count, 1);
        const account_t *account = roster_find(&realm->roster, "ADA");
        assert_non_null(account);
        assert_int_equal(account->is_far, member != TRIO_NORTH);
        assert_int_equal(account->claimed, member == TRIO_NORTH);
    }
}

TRIO_TEST(the_log_has_the_address_of_a_player_who_starts_in_another_region)
{
    rig_edit(trio->rig, "game.lua", "field = \"town\"", "field = \"hills\"");
    trio_start(trio, TRIO_DEFAULT, NULL);
    fake_gateway_t *home = gateway_new(trio->folders[TRIO_DEFAULT]);
    uint8_t secret[SECRET_HASH_SIZE] = {1};
    Tf__Join join = join_from("192.0.2.1", 0);
    join.secret_hash = (ProtobufCBinaryData){sizeof secret, secret};
    gateway_send(home, 1, 0, TF__COMMAND__VERB_JOIN, &join);
    gateway_wait(home, trio_has_logged(trio, TRIO_DEFAULT, "(new name)"));
    assert_contains(process_errors(trio->models[TRIO_DEFAULT]), "join Ada from 192.0.2.1");
    gateway_destroy(&home);
}

TRIO_TEST(a_border_is_full_while_too_much_is_owed_even_after_a_restart)
{
    rig_edit(trio->rig, "game.lua", "letters = true", "letters = false");
    rig_edit(trio->rig, "game.lua", "post = { kind",
             "sink = { kind = 'sink', region = 'south' }, post = { kind");
    add_to_game(trio, "field:place('flood', 9, 9)",
                "tf.kind('flood', parts.combine { every = 1, state = { net = 0, ended = false },\n"
                "  update = function(self, act)\n"
                "    for i = 1, self.ended and 0 or 20 do\n"
                "      act:send('sink', 'Bulk', { text = ('x'):rep(60000), i = i })\n"
                "      self.net = self.net + 1\n"
                "    end\n"
                "  end,\n"
                "  on = { Enough = function(self, act)\n"
                "      if not self.ended then act:spawn('flag', 9, 9) end\n"
                "      self.ended = true\n"
                "    end,\n"
                "    Blocked = function(self, _, blocked)\n"
                "      if blocked.reason == 'full' then self.net = self.net - 1 end\n"
                "    end } })\n"
                "tf.kind('flag', {})\n"
                "tf.kind('sink', parts.combine { state = { got = 0 }, on = {\n"
                "  Bulk = function(self, act, bulk)\n"
                "    self.got = self.got + 1\n"
                "    act:send(bulk.sender, 'Enough')\n"
                "  end } })");
    trio_start(trio, TRIO_DEFAULT, NULL);
    trio_start(trio, TRIO_NORTH, NULL);
    wait_until(trio_status(trio, TRIO_NORTH, "borders.south.full"));
    int64_t owed = trio_status(trio, TRIO_NORTH, "borders.south.owed_bytes");
    assert_in_range(owed, LIMIT_OWED_SIZE, LIMIT_OWED_SIZE + (2 << 20));
    trio_stop(trio, TRIO_NORTH);
    trio_start(trio, TRIO_NORTH, NULL);
    int64_t tick = trio_status(trio, TRIO_NORTH, "tick");
    wait_until(trio_status(trio, TRIO_NORTH, "tick") > tick + 3);
    // Less than one more letter: what only passes through is never refused.
    assert_in_range(trio_status(trio, TRIO_NORTH, "borders.south.owed_bytes"), owed, owed + 50000);

    trio_start(trio, TRIO_SOUTH, NULL);
    wait_until(trio_status(trio, TRIO_NORTH, "population.flag"));
    wait_until(!trio_status(trio, TRIO_NORTH, "borders.south.owed"));
    tick = trio_status(trio, TRIO_SOUTH, "tick");
    wait_until(trio_status(trio, TRIO_SOUTH, "tick") > tick + 3);
    trio_audit(trio);
    assert_true(trio_sum(trio, "sink", "got") > 1000);
    assert_int_equal(trio_sum(trio, "flood", "net"), trio_sum(trio, "sink", "got"));
}

TRIO_TEST(an_abandoned_tick_loses_and_repeats_no_parcel)
{
    add_to_game(trio, "for _ = 1, 2000 do field:place('sloth', 9, 9) end",
                "tf.kind('sloth', parts.combine { on = {\n"
                "  Spawned = function(_, act) act:after(80, 'Spin') end,\n"
                "  Spin = function() while true do end end } })");
    trio_start(trio, TRIO_SOUTH, NULL);
    trio_start(trio, TRIO_NORTH, "--tick-limit=0.5");
    trio_start(trio, TRIO_DEFAULT, NULL);
    wait_until(trio_has_logged(trio, TRIO_NORTH, "was abandoned at the --tick-limit"));
    wait_until(!trio_status(trio, TRIO_NORTH, "borders.south.owed"));
    trio_audit(trio);
    assert_int_equal(trio_count(trio, "sloth"), 2000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        trio_test(regions_are_founded_in_any_order_with_the_default_regions_settings),
        trio_test(a_region_is_not_founded_on_another_game_or_in_anothers_folder),
        trio_test(a_region_that_is_founded_late_has_saved_the_tick_of_its_founding),
        trio_test(a_named_region_does_not_carry_out_what_is_meant_for_another),
        trio_test(what_is_owed_to_a_killed_region_is_sent_again),
        trio_test(an_older_save_and_a_lost_one_are_refused_and_the_latest_goes_on),
        trio_test(an_older_save_is_refused_after_it_has_run_alone),
        trio_test(a_default_region_that_has_lost_its_save_makes_way_for_it),
        trio_test(an_account_travels_and_bans_of_addresses_reach_every_region),
        trio_test(the_log_has_the_address_of_a_player_who_starts_in_another_region),
        trio_test(a_border_is_full_while_too_much_is_owed_even_after_a_restart),
        trio_test(an_abandoned_tick_loses_and_repeats_no_parcel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
