#include "model/lua/library/pattern.h"

#include <ctype.h>
#include <string.h>

#include "model/lua/sandbox/sandbox.h"

// Part of a pattern that stands for one byte: a literal, '.', a class or a set.
typedef struct {
    const char *start, *end;
} item_t;

// No process of the engine leaves the C locale.
static bool in_class(const matcher_t *matcher, unsigned char byte, unsigned char class)
{
    static const struct {
        int (*test)(int);
    } tests['z' - 'a' + 1] = {['a' - 'a'] = {isalpha}, ['c' - 'a'] = {iscntrl},
                              ['d' - 'a'] = {isdigit}, ['g' - 'a'] = {isgraph},
                              ['l' - 'a'] = {islower}, ['p' - 'a'] = {ispunct},
                              ['s' - 'a'] = {isspace}, ['u' - 'a'] = {isupper},
                              ['w' - 'a'] = {isalnum}, ['x' - 'a'] = {isxdigit}};
    if ((class == 'z' || class == 'Z') && sandbox_of(matcher->lua)->version != RULES_0_1)
        return !byte == (class == 'z'); // the zero byte: undocumented, but stock Lua has it
    int (*test)(int) = isalpha(class) ? tests[tolower(class) - 'a'].test : NULL;
    return test ? !test(byte) == !islower(class) : byte == class;
}

static bool in_set(const matcher_t *matcher, unsigned char byte, item_t set)
{
    const unsigned char *at = (const unsigned char *)set.start + 1;
    const unsigned char *end = (const unsigned char *)set.end - 1;
    bool is_negated = *at == '^', found = false;
    for (at += is_negated; at < end && !found; at++) {
        if (*at == '%') {
            found = in_class(matcher, byte, *++at);
        } else if (at + 2 < end && at[1] == '-') {
            found = at[0] <= byte && byte <= at[2];
            at += 2;
        } else {
            found = *at == byte;
        }
    }
    return found != is_negated;
}

static item_t read_item(const matcher_t *matcher, const char *start)
{
    const char *end = start + 1;
    if (*start == '%' && end++ == matcher->pattern_end)
        sandbox_fail(matcher->lua, "malformed pattern (ends with '%%')");
    if (*start == '[') {
        end += *end == '^';
        do
            end += *end == '%' ? 2 : 1;
        while (end < matcher->pattern_end && *end != ']');
        if (end++ >= matcher->pattern_end)
            sandbox_fail(matcher->lua, "malformed pattern (missing ']')");
    }
    sandbox_charge(matcher->lua, 1 + (end - start) / 4);
    return (item_t){start, end};
}

static bool accepts(const matcher_t *matcher, item_t item, const char *at)
{
    sandbox_charge(matcher->lua, 1 + (item.end - item.start) / 4);
    if (at == matcher->subject_end)
        return false;
    switch (*item.start) {
    case '.':
        return true;
    case '%':
        return in_class(matcher, (unsigned char)*at, (unsigned char)item.start[1]);
    case '[':
        return in_set(matcher, (unsigned char)*at, item);
    default:
        return *item.start == *at;
    }
}

// Each of these matches all of the pattern that is left, and returns the match's end or NULL.
static const char *match_rest(matcher_t *matcher, const char *at, const char *rest);

static const char *try_rest(matcher_t *matcher, const char *at, const char *rest)
{
    if (++matcher->depth > LIMIT_PATTERN_DEPTH)
        sandbox_fail(matcher->lua, "pattern too complex");
    sandbox_charge(matcher->lua, 1);
    const char *end = match_rest(matcher, at, rest);
    matcher->depth--;
    return end;
}

static const char *match_longest(matcher_t *matcher, const char *at, item_t item)
{
    size_t count = 0;
    while (accepts(matcher, item, at + count))
        count++;
    const char *end;
    while (!(end = try_rest(matcher, at + count, item.end + 1)) && count > 0)
        count--;
    return end;
}

static const char *match_shortest(matcher_t *matcher, const char *at, item_t item)
{
    const char *end;
    while (!(end = try_rest(matcher, at, item.end + 1)) && accepts(matcher, item, at))
        at++;
    return end;
}

static const char *open_capture(matcher_t *matcher, const char *at, const char *rest)
{
    if (matcher->capture_count == LIMIT_PATTERN_CAPTURES)
        sandbox_fail(matcher->lua, "too many captures");
    bool is_position = *rest == ')';
    matcher->captures[matcher->capture_count++] =
        (capture_t){at, is_position ? at : NULL, is_position};
    const char *end = try_rest(matcher, at, rest + is_position);
    matcher->capture_count -= !end;
    return end;
}

static const char *close_capture(matcher_t *matcher, const char *at, const char *rest)
{
    int index = matcher->capture_count - 1;
    while (index >= 0 && matcher->captures[index].end)
        index--;
    if (index < 0)
        sandbox_fail(matcher->lua, "invalid pattern capture");
    matcher->captures[index].end = at;
    const char *end = try_rest(matcher, at, rest);
    if (!end)
        matcher->captures[index].end = NULL;
    return end;
}

// These match one part that has no choice to make. They move *rest past it, and return where the
// subject goes on, or NULL.
static const char *pass_balance(const matcher_t *matcher, const char *at, const char **rest)
{
    if (matcher->pattern_end - *rest < 4)
        sandbox_fail(matcher->lua, "malformed pattern (missing arguments to '%%b')");
    char opening = (*rest)[2], closing = (*rest)[3];
    *rest += 4;
    if (at == matcher->subject_end || *at != opening)
        return NULL;
    for (size_t open = 1; ++at < matcher->subject_end;) {
        sandbox_charge(matcher->lua, 1);
        if (*at != closing)
            open += *at == opening;
        else if (--open == 0)
            return at + 1;
    }
    return NULL;
}

static const char *pass_frontier(const matcher_t *matcher, const char *at, const char **rest)
{
    if ((*rest)[2] != '[')
        sandbox_fail(matcher->lua, "missing '[' after '%%f' in pattern");
    item_t set = read_item(matcher, *rest + 2);
    *rest = set.end;
    unsigned char before = at == matcher->subject ? 0 : (unsigned char)at[-1];
    return !in_set(matcher, before, set) && in_set(matcher, (unsigned char)*at, set) ? at : NULL;
}

static const char *pass_repeat(const matcher_t *matcher, const char *at, const char **rest)
{
    int index = (*rest)[1] - '1';
    *rest += 2;
    if (index < 0 || index >= matcher->capture_count || !matcher->captures[index].end)
        sandbox_fail(matcher->lua, "invalid capture index %%%d in pattern", index + 1);
    const capture_t *capture = &matcher->captures[index];
    size_t size = (size_t)(capture->end - capture->start);
    sandbox_charge(matcher->lua, 1 + (int64_t)size / BYTES_PER_INSTRUCTION);
    bool fits = !capture->is_position && size <= (size_t)(matcher->subject_end - at);
    return fits && memcmp(capture->start, at, size) == 0 ? at + size : NULL;
}

static const char *match_rest(matcher_t *matcher, const char *at, const char *rest)
{
    while (at && rest < matcher->pattern_end) {
        if (*rest == '(')
            return open_capture(matcher, at, rest + 1);
        if (*rest == ')')
            return close_capture(matcher, at, rest + 1);
        if (*rest == '$' && rest + 1 == matcher->pattern_end)
            return at == matcher->subject_end ? at : NULL;
        if (*rest == '%' && (rest[1] == 'b' || rest[1] == 'f' || isdigit((unsigned char)rest[1]))) {
            at = rest[1] == 'b'   ? pass_balance(matcher, at, &rest)
                 : rest[1] == 'f' ? pass_frontier(matcher, at, &rest)
                                  : pass_repeat(matcher, at, &rest);
            continue;
        }
        item_t item = read_item(matcher, rest);
        char count = *item.end;
        bool accepted = accepts(matcher, item, at);
        if (!accepted && (count == '*' || count == '-' || count == '?')) {
            rest = item.end + 1;
        } else if (!accepted) {
            return NULL;
        } else if (count == '*' || count == '+') {
            return match_longest(matcher, at + (count == '+'), item);
        } else if (count == '-') {
            return match_shortest(matcher, at, item);
        } else if (count == '?') {
            rest = item.end + 1;
            const char *end = try_rest(matcher, at + 1, rest);
            if (end)
                return end;
        } else {
            at++;
            rest = item.end;
        }
    }
    return at;
}

const char *pattern_match(matcher_t *matcher, const char *at)
{
    matcher->depth = matcher->capture_count = 0;
    return try_rest(matcher, at, matcher->pattern);
}
