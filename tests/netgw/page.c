// HTTP on the game's port: the page's files, and who may have them or a WebSocket.
#include <libwebsockets.h>
#include <unistd.h>

#include "base/text.h"
#include "netgw/config/limits.h"
#include "netgw/doors/invitation.h"
#include "tests/netgw/caller.h"
#include "tests/support/scratch.h"

#define WEB "share/tickfield/web/"
#define LOCALHOST "Host: localhost\r\n"

enum { LARGE = 3 << 20 };

// A gateway in an install of its own, with a page that the test knows.
static gateway_rig_t *install(void)
{
    gateway_rig_t *rig = rig_new();
    scratch_write(rig->data, WEB "index.html", "<p>index");
    scratch_write(rig->data, WEB "main.js", "script");
    scratch_write(rig->data, WEB "main.js.gz", "packed");
    scratch_write(rig->data, WEB "notes.md", "private");
    scratch_write(rig->data, "share/tickfield/beside.html", "private");
    char *large = memset(memory_new(LARGE + 1, 1), 'w', LARGE);
    scratch_write(rig->data, WEB "client.wasm", large);
    free(large);
    rig_install(rig);
    return rig;
}

// On a socket of its own, from the client that a PROXY header names, if any.
static const char *get_as(gateway_rig_t *rig, const char *client, const char *path,
                          const char *headers)
{
    caller_t *caller = caller_connect_as(rig, client);
    const char *response = arena_text(&rig->arena, caller_get(caller, path, headers));
    caller_destroy(caller);
    return response;
}

static const char *get(gateway_rig_t *rig, const char *path, const char *headers)
{
    return get_as(rig, NULL, path, headers);
}

static const char *body_of(const char *response)
{
    return strstr(response, "\r\n\r\n") + 4;
}

static bool upgrades(caller_t *caller, const char *headers)
{
    bool agreed = caller_upgrade(caller, headers);
    caller_destroy(caller);
    return agreed;
}

static bool upgrades_from(gateway_rig_t *rig, const char *host, const char *origin)
{
    caller_t *caller = caller_connect(rig, 1);
    caller->host = host;
    return upgrades(caller, rig_text(rig, "Origin: %s\r\n", origin));
}

TEST(one_socket_gets_every_file_and_then_a_websocket_with_or_without_tls)
{
    gateway_rig_t *rig = install();
    rig_launch(rig, "--index", "1");
    rig_expect_log(rig, rig_text(rig, "browser: http://127.0.0.1:%d/\n", rig->port));
    for (int tls = 0; tls < 2; tls++) {
        caller_t *caller = caller_connect(rig, 1);
        if (tls)
            caller_secure(caller);
        const char *response = caller_get(caller, "/?name=Ada", LOCALHOST);
        assert_string_equal(body_of(response), "<p>index");
        assert_contains(response, "Content-Type: text/html; charset=utf-8\r\n");
        assert_contains(response, "Content-Security-Policy: default-src 'none'; script-src 'self'");
        assert_contains(response, "connect-src 'self' ws://localhost wss://localhost\r\n");
        assert_contains(response, "nosniff");
        response = caller_get(caller, "/client.wasm", LOCALHOST "Accept-Encoding: gzip\r\n");
        assert_contains(response, "Content-Type: application/wasm\r\n");
        assert_int_equal(strspn(body_of(response), "w"), LARGE);
        assert_contains(caller_get(caller, "/absent.js", LOCALHOST), " 404 ");
        assert_true(caller_upgrade(caller, ""));
        caller_say(caller, "{'ping': 1}");
        caller_expect_refusal(caller, PROTOCOL, "must be Hello");
    }
    rig_destroy(rig);
}

TEST(files_are_compressed_and_cached_as_the_browser_asks)
{
    gateway_rig_t *rig = install();
    rig_launch(rig, "--spectators");
    const char *response = get(rig, "/main.js", LOCALHOST "Accept-Encoding: br, gzip;q=0.5\r\n");
    assert_string_equal(body_of(response), "packed");
    assert_contains(response, "Content-Encoding: gzip\r\n");
    assert_contains(response, "Content-Type: text/javascript");
    assert_contains(response, "Cache-Control: no-cache\r\n");
    assert_string_equal(body_of(get(rig, "/main.js", "Accept-Encoding: gzip;q=0\r\n")), "script");

    const char *tag = strstr(response, "ETag: ") + strlen("ETag: ");
    const char *condition = rig_text(rig, "If-None-Match: %.*s\r\n", (int)strcspn(tag, "\r"), tag);
    assert_contains(get(rig, "/main.js", condition), " 304 ");
    assert_contains(get(rig, "/", condition), " 200 ");

    wait_until(strstr(get(rig, "/server.json", ""), "title"));
    assert_string_equal(body_of(get(rig, "/server.json", "")),
                        "{\"password\": false, \"spectators\": true, \"title\": \"Test\", "
                        "\"player\": true}");
    rig_destroy(rig);
}

TEST(requests_sent_together_are_answered_in_order_and_only_get_and_head)
{
    gateway_rig_t *rig = install();
    rig_launch(rig, "--index", "1");
    caller_t *caller = caller_connect(rig, 1);
    caller_print(caller, "HEAD /main.js HTTP/1.1\r\n\r\nGET / HTTP/1.1\r\n\r\n"
                         "GET /client.wasm HTTP/1.1\r\n\r\n");
    assert_contains(caller_read_response(caller, false), "Content-Length: 6\r\n");
    assert_string_equal(body_of(caller_read_response(caller, true)), "<p>index");
    assert_int_equal(strlen(body_of(caller_read_response(caller, true))), LARGE);
#if LWS_LIBRARY_VERSION_NUMBER < 4003000 // later ones close on a request during a long response
    caller_print(caller, "GET /client.wasm HTTP/1.1\r\n\r\nGET / HTTP/1.1\r\n\r\n");
    assert_int_equal(strlen(body_of(caller_read_response(caller, true))), LARGE);
    assert_string_equal(body_of(caller_read_response(caller, true)), "<p>index");
#endif
    caller_print(caller, "POST / HTTP/1.1\r\nContent-Length: 18\r\n\r\nGET / HTTP/1.1\r\n\r\n");
    assert_contains(caller_read_response(caller, true), " 405 ");
    assert_string_equal(caller_read_response(caller, true), "");
    caller_destroy(caller);
    assert_contains(get(rig, "/", "Content-Length: 5\r\n"), " 405 ");
    assert_contains(get(rig, "/", "Content-Length: 0\r\n"), " 200 ");
    rig_destroy(rig);
}

TEST(nothing_is_reached_but_the_files_of_the_page)
{
    static const char *const paths[] = {
        "/../beside.html", "/%2e%2e/beside.html", "/..%2fbeside.html", "/../../../tls.pem",
        "/tls.pem",        "/notes.md",           "/main.js.gz",       "/metrics"};
    gateway_rig_t *rig = install();
    rig_launch(rig, "--index", "1");
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        assert_contains(get(rig, paths[i], LOCALHOST), " 404 ");
    rig_destroy(rig);
}

TEST(a_build_without_the_page_says_so)
{
    gateway_rig_t *rig = rig_new();
    rig_install(rig);
    rig_launch(rig, "--index", "1");
    rig_expect_log(rig, "this build has no web page");
    assert_contains(get(rig, "/", LOCALHOST), "Give its invite to 'tickfield join'");
    rig_destroy(rig);
}

static void expect_page(const gateway_settings_t *settings, const char *url)
{
    certificate_t certificate = {0};
    invitation_t invitation;
    assert_true(certificate_load(&certificate, settings, &(problem_t){0}));
    assert_true(invitation_make(&invitation, settings, &certificate, &(problem_t){0}));
    assert_string_equal(invitation.page, url);
    invitation_free(&invitation);
    certificate_free(&certificate);
}

TEST(a_gateway_away_from_its_model_gives_the_page_at_the_advertised_address)
{
    char *data = scratch_new();
    gateway_settings_t settings = {
        .data = data, .listens = true, .listen = {"0.0.0.0", 7460}, .advertise = "a.example:443"};
    expect_page(&settings, "http://127.0.0.1:7460/");
    vector_push(&settings.places.remote, "default=model:7461");
    expect_page(&settings, "https://a.example:443/");
    settings.listen = (address_t){"::1", 7460};
    expect_page(&settings, "http://[::1]:7460/");
    settings_free(&settings);
    scratch_remove(&data);
}

TEST(plain_http_is_for_loopback_and_with_lan_for_the_local_network)
{
    gateway_rig_t *rig = install();
    rig_launch(rig, "--proxy", "protocol");
    assert_contains(get_as(rig, "::1", "/", ""), " 200 ");
    assert_contains(get_as(rig, "192.168.1.5", "/", ""), "own machine, unless it has --lan");
    assert_false(upgrades(caller_connect_as(rig, "192.168.1.5"), ""));
    caller_t *caller = caller_connect_as(rig, "203.0.113.5");
    caller_secure(caller);
    assert_contains(caller_get(caller, "/", "Host: play.example\r\n"), " 200 ");
    caller_destroy(caller);

    rig_launch(rig, "--proxy", "protocol", "--lan", "--advertise", "192.168.1.2");
    rig_expect_log(rig, "unencrypted");
    rig_expect_log(rig, rig_text(rig, "scan http://192.168.1.2:%d/\n\u2588\u2588", rig->port));
    assert_contains(rig->invite, "wss://192.168.1.2:");
    assert_contains(get_as(rig, "192.168.1.5", "/", ""), " 200 ");
    assert_true(upgrades(caller_connect_as(rig, "fd12::5"), ""));
    assert_contains(get_as(rig, "203.0.113.5", "/", ""), "local network alone");
    assert_false(upgrades(caller_connect_as(rig, "203.0.113.5"), ""));

    const char *own = rig_text(rig, "%s/tls.pem", rig->data);
    rig_launch(rig, "--proxy", "protocol", "--addresses", "--cert", own, "--key", own,
               "--advertise", "a.example:1");
    assert_contains(get_as(rig, "203.0.113.5", "/", ""), "Location: https://a.example:1/\r\n");
    rig_destroy(rig);
}

TEST(a_websocket_is_for_the_own_page_listed_pages_and_programs)
{
    gateway_rig_t *rig = install();
    rig_launch(rig, "--addresses", "--origin", "https://Games.example/", "--advertise",
               "play.example:80");
    assert_true(upgrades(caller_connect(rig, 1), ""));
    assert_true(upgrades_from(rig, "127.0.0.1:7460", "http://127.0.0.1:7460"));
    assert_true(upgrades_from(rig, "[::1]:7460", "http://[::1]:7460"));
    assert_true(upgrades_from(rig, "laptop.local:7460", "http://laptop.local:7460"));
    assert_true(upgrades_from(rig, "play.example", "http://play.example"));
    assert_true(upgrades_from(rig, "127.0.0.1:7460", "https://games.example"));
    assert_contains(get(rig, "/server.json", "Origin: https://games.example\r\n"),
                    "Access-Control-Allow-Origin: https://games.example\r\n");

    assert_false(upgrades_from(rig, "127.0.0.1:7460", "https://other.example"));
    rig_expect_log(rig, "a page from https://other.example may not connect, unless --origin");
    assert_false(upgrades_from(rig, "127.0.0.1:7460", "http://127.0.0.1:3000"));
    assert_false(upgrades_from(rig, "127.0.0.1:7460", "http://games.example"));
    assert_false(upgrades_from(rig, "127.0.0.1:7460", "https://games.example.other.example"));
    assert_false(upgrades_from(rig, "127.0.0.1:7460", "null"));
    assert_null(strstr(get(rig, "/server.json", "Origin: null\r\n"), "Access-Control"));

    // A stranger's name that has been pointed at loopback.
    assert_false(upgrades_from(rig, "other.example:7460", "http://other.example:7460"));
    assert_contains(get(rig, "/", "Host: other.example:7460\r\n"), "not known as other.example");

    rig_launch(rig, "--origin", "*");
    assert_true(upgrades_from(rig, "127.0.0.1:7460", "null"));
    rig_destroy(rig);
}

#define FORWARDED "X-Forwarded-For: 192.168.1.5\r\n"

TEST(behind_a_web_server_the_page_is_under_its_path)
{
    gateway_rig_t *rig = install();
    rig_launch(rig, "--plain", "--proxy", "header", "--addresses", "--advertise",
               "wss://play.example/game");
    assert_contains(rig->invite, "\tpage=https://play.example/game/\t");
    assert_contains(get(rig, "/game", FORWARDED), "Location: /game/\r\n");
    assert_contains(get(rig, "/game/", FORWARDED "Host: play.example\r\n"), "<p>index");
    assert_contains(get(rig, "/game/main.js", FORWARDED), "script");
    assert_contains(get(rig, "/main.js", FORWARDED), "script");
    assert_true(upgrades(caller_connect(rig, 1), FORWARDED "Origin: https://play.example\r\n"));
    assert_false(upgrades(caller_connect(rig, 1), FORWARDED "Origin: https://other.example\r\n"));
    rig_destroy(rig);
}

TEST(what_a_proxy_sends_works_or_is_explained)
{
    gateway_rig_t *rig = install();
    rig_launch(rig, "--plain", "--proxy", "header");
    assert_true(
        upgrades(caller_connect(rig, 1), rig_text(rig, FORWARDED "Cookie: a=%04200d\r\n", 0)));
    assert_false(upgrades(caller_connect(rig, 1),
                          rig_text(rig, FORWARDED "Cookie: a=%0*d\r\n", LIMIT_HTTP_HEAD_SIZE, 0)));
    rig_expect_log(rig, "127.0.0.1: its headers are over the limit of 32768 bytes");
    assert_false(upgrades(caller_connect(rig, 1), ""));
    rig_expect_log(rig, "127.0.0.1: it has no X-Forwarded-For, which --proxy header needs");
    assert_false(upgrades(caller_connect(rig, 1), "X-Forwarded-For: unknown\r\n"));
    rig_expect_log(rig, "ends with 'unknown', which is not an IP address");

    rig_launch(rig, "--plain", "--proxy", "protocol");
    assert_false(upgrades(caller_connect(rig, 1), ""));
    rig_expect_log(rig, "it has no PROXY header");
    rig_destroy(rig);
}

TEST(http_falls_under_the_limits_of_an_address_and_takes_no_players_place)
{
    gateway_rig_t *rig = install();
    rig_launch(rig, "--per-address", "2", "--clients", "1", "--handshake", "60");
    caller_t *idle[3 * LIMIT_SOCKETS_PER_PLACE];
    for (size_t i = 0; i < COUNT_OF(idle); i++)
        idle[i] = caller_connect(rig, 2);
    caller_expect_end(caller_connect(rig, 2));
    assert_int_equal(rig_metric(rig, "shunned_total"), 1);
    assert_contains(caller_get(idle[0], "/", ""), "Connection: close\r\n");
    caller_destroy(caller_join(rig, "Ada"));
    for (size_t i = 0; i < COUNT_OF(idle); i++)
        caller_destroy(idle[i]);

    caller_t *greedy = caller_connect(rig, 3);
    assert_contains(caller_get(greedy, "/client.wasm", ""), " 200 ");
    assert_contains(caller_get(greedy, "/client.wasm", ""), " 429 ");
    caller_expect_end(greedy);
    assert_contains(get(rig, "/", ""), " 200 ");
    assert_int_equal(rig_metric(rig, "http_requests_total{result=\"refused\"}"), 1);
    rig_destroy(rig);
}

TEST(idle_sockets_and_stalled_downloads_are_closed)
{
    gateway_rig_t *rig = install();
    rig_launch(rig, "--handshake", "1", "--idle", "1");
    caller_t *mute = caller_connect(rig, 1), *finished = caller_connect(rig, 1);
    caller_t *halting = caller_connect(rig, 1), *stalled = caller_connect(rig, 1);
    caller_print(stalled, "GET /client.wasm HTTP/1.1\r\n\r\nGET / HTTP/1.1\r\n\r\n");
    assert_contains(caller_get(finished, "/", ""), " 200 ");
    assert_contains(caller_get(halting, "/", ""), " 200 ");
    caller_print(halting, "GET / HTTP/1.1\r\nHost:");
    wait_until(rig_metric(rig, "sockets") == 0);
    caller_expect_end(mute);
    caller_expect_end(finished);
    caller_expect_end(halting);
    caller_expect_end(stalled);
    rig_destroy(rig);
}

// A thread that spins is never seen asleep, however busy the machine is.
static bool is_asleep(gateway_rig_t *rig)
{
    process_t *states = process_start("sh", "-c", "cut -d' ' -f3 /proc/$0/task/*/stat",
                                      rig_text(rig, "%d", process_id(rig->gateway)));
    assert_int_equal(process_wait(states), 0);
    bool asleep = !strchr(process_output(states), 'R');
    process_destroy(&states);
    return asleep;
}

TEST(a_request_that_waits_behind_a_stalled_download_keeps_no_thread_busy)
{
    gateway_rig_t *rig = install();
    rig_launch(rig, "--idle", "3600");
    caller_t *caller = caller_connect(rig, 1);
    caller_print(caller, "GET /client.wasm HTTP/1.1\r\n\r\nGET / HTTP/1.1\r\n\r\n");
    assert_contains(caller_read_response(caller, false), " 200 ");
    wait_until(is_asleep(rig));
    caller_destroy(caller);
    rig_destroy(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_socket_gets_every_file_and_then_a_websocket_with_or_without_tls),
        cmocka_unit_test(files_are_compressed_and_cached_as_the_browser_asks),
        cmocka_unit_test(requests_sent_together_are_answered_in_order_and_only_get_and_head),
        cmocka_unit_test(nothing_is_reached_but_the_files_of_the_page),
        cmocka_unit_test(a_build_without_the_page_says_so),
        cmocka_unit_test(a_gateway_away_from_its_model_gives_the_page_at_the_advertised_address),
        cmocka_unit_test(plain_http_is_for_loopback_and_with_lan_for_the_local_network),
        cmocka_unit_test(a_websocket_is_for_the_own_page_listed_pages_and_programs),
        cmocka_unit_test(behind_a_web_server_the_page_is_under_its_path),
        cmocka_unit_test(what_a_proxy_sends_works_or_is_explained),
        cmocka_unit_test(http_falls_under_the_limits_of_an_address_and_takes_no_players_place),
        cmocka_unit_test(idle_sockets_and_stalled_downloads_are_closed),
        cmocka_unit_test(a_request_that_waits_behind_a_stalled_download_keeps_no_thread_busy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
