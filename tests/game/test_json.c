#include <math.h>

#include "model/json/value.h"
#include "model/world/table.h"
#include "tests/support/test.h"

static void assert_json(tf_value value, const char *expected)
{
    buffer_t text = {0};
    buffer_append_json(&text, value_to_json(value));
    assert_string_equal((const char *)text.items, expected);
    vector_free(&text);
}

TEST(json_comes_back_as_it_went_in)
{
    static const char *const texts[] = {"{}", "-9223372036854775808", "0.5", "\"é\\u0000\"",
                                        "{\"a\": [1, 2.0, false], \"b\": {\"c\": \"\"}}"};
    arena_t arena = {0};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        tf_value value;
        problem_t problem;
        assert_true(value_from_json(texts[i], &arena, &value, &problem));
        assert_json(value, texts[i]);
    }
    arena_free(&arena);
}

TEST(what_json_cannot_hold_is_spelled_out)
{
    assert_json(tf_float(NAN), "\"nan\"");
    assert_json(tf_float(-INFINITY), "\"-inf\"");
    assert_json(tf_string("a\xff"), "\"a\\\\xff\"");

    arena_t arena = {0};
    tf_entry entries[] = {{tf_integer(2), tf_integer(1)}, {tf_string("2"), tf_integer(2)}};
    tf_value table;
    problem_t problem;
    assert_true(table_make(&arena, entries, COUNT_OF(entries), &table, &problem));
    assert_json(table, "{\"2\": 1, \"2'\": 2}");
    arena_free(&arena);
}

TEST(bad_json_is_refused)
{
    static const char *const cases[][2] = {
        {"{\"a\": }", "bad JSON at character 7"},
        {"{\"a\": 1, \"a\": 2}", "duplicate"},
        {"[1, null, 3]", "null"},
        {"[[[[[[[[[[[[[[[[[[1]]]]]]]]]]]]]]]]]]", "16"},
    };
    arena_t arena = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        tf_value value;
        problem_t problem;
        assert_false(value_from_json(cases[i][0], &arena, &value, &problem));
        assert_contains(problem.text, cases[i][1]);
    }
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_comes_back_as_it_went_in),
        cmocka_unit_test(what_json_cannot_hold_is_spelled_out),
        cmocka_unit_test(bad_json_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
