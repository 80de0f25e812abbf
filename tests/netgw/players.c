// Identity, sanctions and the example bot, with a real model and gateway.
#include <stdio.h>

#include "base/text.h"
#include "tests/netgw/site.h"
#include "tests/support/scratch.h"

// Waits until it plays or is refused. `key` stands for its secret.
static tf_client_t *log_in(site_t *site, const char *name, uint8_t key)
{
    tf_client_t *client = tf_client_open(
        site->hub,
        &(tf_login_t){.address = site->rig->invite, .name = name, .secret = (uint8_t[32]){key}});
    wait_until(site_work(site) &&
               (tf_client_view(client)->place->player || tf_client_state(client) == TF_REFUSED));
    return client;
}

static uint64_t player_of(const tf_client_t *client)
{
    if (tf_client_state(client) == TF_REFUSED)
        fail_msg("%s", tf_client_reason(client));
    return tf_client_view(client)->place->player;
}

static void expect_refusal(site_t *site, const tf_client_t *client, Tf__Refusal__Cause cause)
{
    wait_until(site_work(site) && tf_client_state(client) == TF_REFUSED);
    assert_int_equal(tf_client_cause(client), cause);
}

TEST(a_name_is_its_first_users_in_any_case_until_the_host_resets_it)
{
    site_t *site = site_start(0, "--index", "1");
    tf_client_t *first = log_in(site, "Émile", 1);
    uint64_t player = player_of(first);
    expect_refusal(site, log_in(site, "éMILE", 2), TF__REFUSAL__CAUSE__NAME);
    expect_refusal(site, log_in(site, "", 2), TF__REFUSAL__CAUSE__NAME);
    assert_int_equal(player_of(first), player);

    tf_client_t *second = log_in(site, "éMILE", 1);
    assert_int_equal(player_of(second), player);
    assert_string_equal(tf_client_view(second)->name, "Émile");
    expect_refusal(site, first, TF__REFUSAL__CAUSE__REPLACED);

    tf_client_close(&second);
    site_admin(site, "{'reset': {'name': 'émile'}}");
    assert_int_equal(player_of(log_in(site, "Émile", 2)), player);
    expect_refusal(site, log_in(site, "Émile", 1), TF__REFUSAL__CAUSE__NAME);
    site_destroy(site);
}

TEST(one_who_is_kicked_may_return_and_one_who_is_banned_may_not)
{
    site_t *site = site_start(0, "--index", "1");
    tf_client_t *client = log_in(site, "Eve", 1);
    site_admin(site, "{'kick': {'name': 'eve', 'reason': 'be kind'}}");
    expect_refusal(site, client, TF__REFUSAL__CAUSE__KICKED);
    assert_contains(tf_client_reason(client), "be kind");
    uint64_t player = player_of(client = log_in(site, "Eve", 1));
    site_admin(site, "{'ban': {'name': 'EVE'}}");
    expect_refusal(site, client, TF__REFUSAL__CAUSE__BANNED);
    expect_refusal(site, log_in(site, "eve", 1), TF__REFUSAL__CAUSE__BANNED);
    site_admin(site, "{'unban': {'name': 'Eve'}}");
    assert_int_equal(player_of(log_in(site, "Eve", 1)), player);
    site_destroy(site);
}

static void note_answer(void *answers, uint64_t number, const char *refusal, const char *json)
{
    buffer_format(answers, "%d %s%s\n", (int)number, refusal ? refusal : "done", json);
}

TEST(bad_text_is_refused_and_play_goes_on)
{
    site_t *site = site_start(0, "--index", "1");
    buffer_t answers = {0};
    tf_client_t *client = tf_client_open(
        site->hub, &(tf_login_t){.address = site->rig->invite,
                                 .name = "Ada",
                                 .callbacks = {.context = &answers, .answer = note_answer}});
    char *long_line = text_format("%20000s", "!");
    tf_client_chat(client, long_line);
    tf_client_chat(client, "\xff");
    tf_client_chat(client, "hello");
    wait_until(site_work(site) && !tf_client_figures(client).unanswered);
    assert_contains((char *)answers.items, "limit of 500");
    assert_contains((char *)answers.items, "UTF-8");
    assert_contains((char *)answers.items, "3 done");
    assert_int_equal(tf_client_figures(client).reconnections, 0);
    site_destroy(site);
    vector_free(&answers);
    free(long_line);
}

TEST(only_the_host_may_spectate_unless_it_says_otherwise)
{
    site_t *site = site_start(5, "--index", "1");
    tf_login_t login = {.address = site->rig->invite, .spectate = true};
    expect_refusal(site, tf_client_open(site->hub, &login), TF__REFUSAL__CAUSE__SPECTATORS);
    login.address = site->rig->data;
    tf_client_t *host = tf_client_open(site->hub, &login);
    tf_client_look(host, 0, 40, 40, 40);
    wait_until(site_work(site) && tf_client_view(host)->object_count == 10);
    assert_int_equal(tf_client_view(host)->own->n_objects, 0);
    site_destroy(site);
}

TEST(metrics_have_the_models_figures)
{
    static const char *const parts[] = {"{phase=\"gather\"}", "{kind=\"wanderer\"}", "commit",
                                        "queue", "errors"};
    site_t *site = site_start(5, "--index", "1");
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        wait_until(strstr(rig_get(site->rig, "/metrics"), parts[i]));
    site_destroy(site);
}

TEST(bots_fail_if_their_figures_cannot_be_written)
{
    site_t *site = site_start(0, "--index", "1");
    const char *script = "\"$TICKFIELD_BUILD/bin/tickfield-bots\" \"$0\" --count 1 --seconds 1 "
                         ">/dev/full";
    process_t *bots = process_start("sh", "-c", script, site->rig->invite);
    assert_int_equal(process_wait(bots), 1);
    assert_contains(process_errors(bots), "No space left");
    process_destroy(&bots);
    site_destroy(site);
}

static process_t *start_example(const site_t *site, const char *invite)
{
    const char *script = "cd \"$TICKFIELD_SOURCE\"; protoc --python_out=\"$0\" schema/*.proto;"
                         "PYTHONPATH=$0 exec /usr/bin/python3 examples/bot.py \"$1\" Monty";
    return process_start("sh", "-ec", script, site->rig->data, invite);
}

enum { LINE_SIZE = 64 };

static void note_leaving(void *line, tf_object_t *object, tf_change_t change)
{
    if (change == TF_REMOVED && object->values[0]->integer == 5) // presses
        snprintf(line, LINE_SIZE, "at (%d, %d), with 1 others in sight\n", object->x, object->y);
}

TEST(the_python_example_walks_and_talks)
{
    site_t *site = site_start(0, "--index", "1");
    char last_seen[LINE_SIZE] = "";
    tf_login_t login = {.address = site->rig->data,
                        .name = "Ada",
                        .callbacks = {last_seen, .object = note_leaving}};
    const tf_view_t *view = tf_client_view(tf_client_open(site->hub, &login));
    wait_until(site_work(site) && view->object_count);
    process_t *bot = start_example(site, site->rig->invite);
    wait_until(site_work(site) && !process_is_running(bot));
    if (process_wait(bot) != 0)
        fail_msg("%s", process_errors(bot));
    assert_contains(process_output(bot), "joined Busy as Monty\n");
    assert_contains(process_output(bot), "Monty: Hello from Python\n");
    wait_until(site_work(site) && *last_seen);
    assert_contains(process_output(bot), last_seen);
    process_destroy(&bot);

    memset(strchr(site->rig->invite, '#') + 1, '0', 64);
    bot = start_example(site, site->rig->invite);
    assert_int_equal(process_wait(bot), 1);
    assert_contains(process_errors(bot), "not the server of the invite");
    process_destroy(&bot);
    site_destroy(site);
}

TEST(the_metrics_of_both_processes_pass_promtool)
{
    process_t *found = process_start("sh", "-c", "command -v promtool");
    int status = process_wait(found);
    process_destroy(&found);
    if (status != 0)
        skip();
    site_t *site = site_start(1, "--plain");
    wait_until(strstr(rig_get(site->rig, "/metrics"), "\ntickfield_objects{"));
    scratch_write(site->rig->data, "metrics",
                  strstr((char *)site->rig->page.items, "\r\n\r\n") + 4);
    process_t *check =
        process_start("sh", "-c", "promtool check metrics <\"$0/metrics\"", site->rig->data);
    if (process_wait(check) != 0)
        fail_msg("%s", process_errors(check));
    process_destroy(&check);
    site_destroy(site);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_name_is_its_first_users_in_any_case_until_the_host_resets_it),
        cmocka_unit_test(one_who_is_kicked_may_return_and_one_who_is_banned_may_not),
        cmocka_unit_test(bad_text_is_refused_and_play_goes_on),
        cmocka_unit_test(only_the_host_may_spectate_unless_it_says_otherwise),
        cmocka_unit_test(metrics_have_the_models_figures),
        cmocka_unit_test(bots_fail_if_their_figures_cannot_be_written),
        cmocka_unit_test(the_python_example_walks_and_talks),
        cmocka_unit_test(the_metrics_of_both_processes_pass_promtool),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
