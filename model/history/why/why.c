#include "model/history/why/why.h"

#include <errno.h>
#include <stdio.h>

#include "base/log.h"
#include "base/text.h"
#include "model/history/why/story.h"
#include "model/json/member.h"
#include "model/json/value.h"

enum { DEFAULT_CHAPTERS = 1000 };

// The line may hold players' text, which must not drive the terminal.
static void print_line(buffer_t *line)
{
    char *clean = text_for_terminal((const char *)line->items, line->count, false);
    puts(clean);
    free(clean);
    line->count = 0;
}

// "tick 7", or "tick 7 of north"
static void add_tick(buffer_t *line, const json_t *moment)
{
    buffer_format(line, "tick %lld", member_integer(moment, "tick"));
    if (member_text(moment, "region"))
        buffer_format(line, " of %s", member_text(moment, "region"));
}

// "player 7 (Ada)"
static void add_object(buffer_t *line, const json_t *about)
{
    const char *kind = member_text(about, "kind"), *name = member_text(about, "name");
    buffer_format(line, "%s %lld", kind ? kind : "object", member_integer(about, "id"));
    if (name)
        buffer_format(line, " (%s)", name);
}

static void add_value(buffer_t *line, json_t *value)
{
    if (value)
        buffer_append_json(line, json_incref(value));
    else
        buffer_format(line, "nothing");
}

static void add_changes(buffer_t *line, const json_t *chapter)
{
    const char *event = member_text(chapter, "event"), *key, *separator = "";
    bool is_change = strcmp(event, "changed") == 0;
    json_t *change;
    if (!is_change) {
        buffer_format(line, "%s", event);
        separator = " with ";
    }
    if (member_text(chapter, "to"))
        buffer_format(line, " for %s", member_text(chapter, "to"));
    json_object_foreach (json_object_get(chapter, "changes"), key, change) {
        buffer_format(line, "%s%s ", separator, key);
        separator = ", ";
        if (is_change || json_object_get(change, "from")) {
            add_value(line, json_object_get(change, "from"));
            buffer_format(line, " -> ");
        }
        add_value(line, json_object_get(change, "to"));
    }
}

static void print_turn(buffer_t *line, const json_t *turn)
{
    const json_t *mail = json_object_get(turn, "mail");
    json_int_t unshown = member_integer(turn, "mail_count") - (json_int_t)json_array_size(mail);
    for (size_t i = 0; i == 0 || i < json_array_size(mail); i++) {
        const json_t *message = json_array_get(mail, i);
        buffer_format(line, "    in ");
        add_tick(line, turn);
        buffer_format(line, " ");
        add_object(line, turn);
        buffer_format(line, message ? " read %s" : " had no mail", member_text(message, "type"));
        json_t *body = json_object_get(message, "body");
        if (json_object_size(body) || json_array_size(body)) {
            buffer_format(line, " ");
            add_value(line, body);
        }
        const json_t *source = json_object_get(message, "source");
        if (source) {
            bool is_sender = member_integer(source, "id") == member_integer(message, "sender");
            buffer_format(line, is_sender ? " from " : " about ");
            add_object(line, source);
        }
        if (unshown && i + 1 == json_array_size(mail))
            buffer_format(line, ", and %lld more", unshown);
        print_line(line);
    }
}

static void print_chapter(buffer_t *line, const json_t *chapter)
{
    add_tick(line, chapter);
    buffer_format(line, ": ");
    add_changes(line, chapter);
    if (member_text(chapter, "command"))
        buffer_format(line, ", by the Command %s", member_text(chapter, "command"));
    if (json_object_get(chapter, "by")) {
        buffer_format(line, ", by ");
        add_object(line, json_object_get(chapter, "by"));
    }
    print_line(line);
    const json_t *turns = json_object_get(chapter, "turns");
    for (size_t i = 0; i < json_array_size(turns); i++)
        print_turn(line, json_array_get(turns, i));
    const json_t *players = json_object_get(chapter, "players");
    for (size_t i = 0; i < json_array_size(players); i++)
        buffer_format(line, i ? ", %s" : "    players: %s",
                      json_string_value(json_array_get(players, i)));
    if (line->count)
        print_line(line);
}

static void print_story(json_t *story, bool as_json)
{
    buffer_t line = {0};
    if (as_json) {
        buffer_append_json(&line, json_incref(story));
        puts((const char *)line.items);
        vector_free(&line);
        return;
    }
    const json_t *chapters = json_object_get(story, "chapters");
    buffer_format(&line, "%s %lld", member_text(story, "kind"), member_integer(story, "object"));
    if (!member_text(json_array_get(chapters, 0), "region"))
        buffer_format(&line, ", in ticks %lld to %lld", member_integer(story, "first"),
                      member_integer(story, "last"));
    if (member_integer(story, "omitted"))
        buffer_format(&line, "; --last would show %lld earlier changes",
                      member_integer(story, "omitted"));
    print_line(&line);
    for (size_t i = 0; i < json_array_size(chapters); i++)
        print_chapter(&line, json_array_get(chapters, i));
    vector_free(&line);
}

int why_main(int argc, char **argv)
{
    const char *region = NULL;
    int64_t most = DEFAULT_CHAPTERS;
    bool as_json = false, allow_native = false;
    const option_t options[] = {
        {"last", "N", "Show the last N changes (default: 1000)", .number = &most, .least = 1,
         .most = INT32_MAX},
        {"region", "NAME", "Look only in this region", .text = &region},
        {"json", NULL, "Print it as JSON", .flag = &as_json},
        {"allow-native", NULL, ALLOW_NATIVE_HELP, .flag = &allow_native},
    };
    const usage_t usage = {"tickfield why",
                           "DIR ID",
                           "Tells when an object changed, from what to what, and the messages and "
                           "players behind it. DIR is a data folder or a backup.",
                           2,
                           2,
                           options,
                           COUNT_OF(options)};
    words_t arguments = options_parse(&usage, argc, argv);
    const char *place = arguments.items[0], *id = arguments.items[1];
    vector_free(&arguments);
    errno = 0;
    tf_id object = id[strspn(id, "0123456789")] ? 0 : strtoull(id, NULL, 10);
    if (!object || errno)
        options_misused(&usage, "ID is an object's number, as 'dump' shows it, not '%s'", id);

    problem_t problem;
    chronicle_t chronicle;
    bool is_open = chronicle_open(&chronicle, place, region, allow_native, &problem);
    if (is_open && *chronicle.gap.text)
        log_line("warning: %s; what happened there is left out", chronicle.gap.text);
    json_t *story = is_open ? story_tell(&chronicle, object, (size_t)most, &problem) : NULL;
    chronicle_close(&chronicle);
    if (!story)
        return log_failure(&problem);
    print_story(story, as_json);
    json_decref(story);
    return log_flush_result(&problem) ? EXIT_SUCCESS : log_failure(&problem);
}
