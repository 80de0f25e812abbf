// IP addresses, invites, and the identities kept for them.
#include <sys/stat.h>

#include "base/memory.h"
#include "base/net/ip.h"
#include "base/text.h"
#include "facade/identity.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#define HALF "0123456789abcdef0123456789abcdef"

static invite_t parse(const char *text)
{
    invite_t invite;
    problem_t problem;
    if (!invite_parse(text, &invite, &problem))
        fail_msg("%s", problem.text);
    return invite;
}

TEST(an_invite_is_read_as_people_paste_it)
{
    static const char *const cases[][2] = {
        {" WSS://Play.Example:7460/#0123456789ABCDEF0123456789abcdef" HALF "\r\n",
         "wss://play.example:7460/#" HALF HALF},
        {"wss://[::1]#" HALF HALF, "wss://[::1]:443/#" HALF HALF},
        {"ws://localhost/", "ws://localhost:80"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        invite_t invite = parse(cases[i][0]);
        char *text = invite_format(&invite);
        assert_string_equal(text, cases[i][1]);
        free(text);
    }
    assert_string_equal(parse("wss://example.org/Games/One").path, "/Games/One");
}

TEST(a_damaged_invite_is_refused_with_the_cause)
{
    static const char *const cases[][2] = {
        {"https://example.org", "begin with wss://"},
        {"wss://example.org/#" HALF, "cut short"},
        {"ws://example.org/#" HALF HALF, "needs wss://"},
        {"wss://exam ple.org", "space"},
        {"wss://:7460", "no host"},
        {"wss://example.org:70000", "at most 65535"},
        {"wss://user@example.org", "HOST:PORT"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        problem_t problem;
        assert_false(invite_parse(cases[i][0], &(invite_t){0}, &problem));
        assert_contains(problem.text, cases[i][1]);
    }
}

static bool share_a_secret(const char *first, const char *second)
{
    invite_t invites[] = {parse(first), parse(second)};
    uint8_t secrets[2][SECRET_SIZE];
    for (size_t i = 0; i < 2; i++)
        assert_true(identity_for_invite(&invites[i], secrets[i], &(problem_t){0}));
    return memcmp(secrets[0], secrets[1], SECRET_SIZE) == 0;
}

TEST(each_server_gets_a_secret_of_its_own_that_only_the_user_can_read)
{
    char *home = scratch_new();
    setenv("XDG_DATA_HOME", home, 1);
    assert_true(share_a_secret("wss://a:1/#" HALF HALF, "wss://b:2/#" HALF HALF));
    assert_false(share_a_secret("wss://a/#" HALF HALF, "wss://a"));
    assert_false(share_a_secret("wss://a", "ws://a"));
    assert_false(share_a_secret("wss://a", "wss://b"));
    assert_false(share_a_secret("ws://a:1", "ws://a:2"));

    char *path = text_format("%s/tickfield/identities/pin-" HALF HALF, home);
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0600);
    scratch_write(home, "tickfield/identities/pin-" HALF HALF, "12\n");
    problem_t problem;
    invite_t invite = parse("wss://a/#" HALF HALF);
    assert_false(identity_for_invite(&invite, (uint8_t[SECRET_SIZE]){0}, &problem));
    assert_contains(problem.text, "damaged");
    free(path);
    scratch_remove(&home);
}

TEST(a_range_has_one_spelling_and_holds_what_it_should)
{
    // As given, as written, an address inside, and one outside.
    static const char *const cases[][4] = {
        {"192.0.2.7", "192.0.2.7", "::ffff:192.0.2.7", "192.0.2.6"},
        {"192.0.2.77/27", "192.0.2.64/27", "192.0.2.95:80", "192.0.2.96"},
        {"0.0.0.0/0", "0.0.0.0/0", "203.0.113.1", "2001:db8::1"},
        {"2001:DB8::5", "2001:db8::/64", "[2001:db8::ffff:1]:80", "2001:db8:0:1::5"},
        {"2001:db8:1::/32", "2001:db8::/32", "2001:db8:ffff::", "2001:db9::"},
        {"::1", "::1/128", "::1", "127.0.0.1"},
    };
    problem_t problem;
    ip_range_t range;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ip_t inside, outside;
        assert_true(ip_range_parse(cases[i][0], &range, &problem));
        assert_string_equal(ip_range_format(&range).text, cases[i][1]);
        assert_true(ip_parse(cases[i][2], &inside) && ip_range_contains(&range, &inside));
        assert_true(ip_parse(cases[i][3], &outside) && !ip_range_contains(&range, &outside));
    }
    static const char *const wrong[] = {"",       "Ada", "10.0.0/8", "10.0.0.0/33",
                                        "::/129", "::/", "::/-1"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        assert_false(ip_range_parse(wrong[i], &range, &problem));
}

TEST(an_ipv6_address_needs_brackets_only_before_a_port)
{
    address_t address = {.port = 7};
    problem_t problem;
    assert_true(address_parse("2001:db8::1", &address, &problem));
    assert_string_equal(address_format(&address).text, "[2001:db8::1]:7");
    assert_true(address_parse("[::1]:8", &address, &problem));
    assert_string_equal(address_format(&address).text, "[::1]:8");
    assert_false(address_parse("2001:db8::1:7460", &address, &problem));
    assert_contains(problem.text, "[2001:db8::1]:7460");
    assert_true(address_parse("[fe80::1%eth0]:8", &address, &problem));
    assert_false(address_parse("[%1]:8", &address, &problem));
    assert_false(address_parse("[my-host]:8", &address, &problem));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_invite_is_read_as_people_paste_it),
        cmocka_unit_test(a_damaged_invite_is_refused_with_the_cause),
        cmocka_unit_test(each_server_gets_a_secret_of_its_own_that_only_the_user_can_read),
        cmocka_unit_test(a_range_has_one_spelling_and_holds_what_it_should),
        cmocka_unit_test(an_ipv6_address_needs_brackets_only_before_a_port),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
