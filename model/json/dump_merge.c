#include "model/json/dump_merge.h"

#include <string.h>

#include "model/json/member.h"
#include "schema/regions.h"

void summary_merge(json_t *whole, const json_t *part)
{
    const char *own = member_text(whole, "hash");
    const char *added = member_text(part, "hash"), *kind;
    if (own && added)
        json_object_set_new(
            whole, "hash",
            json_sprintf("%016llx", strtoull(own, NULL, 16) + strtoull(added, NULL, 16)));
    else
        json_object_del(whole, "hash");
    json_t *count;
    json_object_foreach (json_object_get(whole, "population"), kind, count)
        json_integer_set(count, json_integer_value(count) +
                                    member_integer(json_object_get(part, "population"), kind));
}

// Takes the next line from the text, and leaves out a comma at its end.
static bytes_t take_line(bytes_t *text)
{
    const uint8_t *end = text->size ? memchr(text->data, '\n', text->size) : NULL;
    if (!end)
        return (bytes_t){0};
    bytes_t line = {text->data, (size_t)(end - text->data)};
    *text = (bytes_t){end + 1, text->size - line.size - 1};
    line.size -= line.size && end[-1] == ',';
    return line;
}

static void merge_summaries(bytes_t *parts, size_t count, buffer_t *text)
{
    json_t *whole = NULL;
    for (size_t i = 0; i < count; i++) {
        bytes_t line = take_line(&parts[i]);
        buffer_t closed = {0};
        buffer_format(&closed, "%.*s}", (int)line.size, (const char *)line.data);
        json_t *part = json_loads((const char *)closed.items, 0, NULL);
        vector_free(&closed);
        if (i)
            summary_merge(whole, part);
        else
            whole = json_incref(part);
        json_decref(part);
    }
    buffer_append_json(text, whole);
    text->count--; // reopens its brace
}

// Of the item on the text's next line; UINT64_MAX at the end of a list.
static uint64_t next_id(bytes_t text)
{
    static const char start[] = "{\"id\":";
    return text.size > sizeof start && memcmp(text.data, start, sizeof start - 1) == 0
               ? strtoull((const char *)text.data + sizeof start - 1, NULL, 10)
               : UINT64_MAX;
}

// Each part is at the line that opens the list, and is left after the one that closes it.
static void merge_lists(bytes_t *parts, size_t count, const char *key, buffer_t *text)
{
    uint64_t ids[LIMIT_REGIONS] = {UINT64_MAX};
    for (size_t i = 0; i < count; i++) {
        take_line(&parts[i]);
        ids[i] = next_id(parts[i]);
    }
    buffer_format(text, ",\n\"%s\": [", key);
    for (const char *separator = "\n";; separator = ",\n") {
        size_t least = 0;
        for (size_t i = 1; i < count; i++)
            least = ids[i] < ids[least] ? i : least;
        if (ids[least] == UINT64_MAX)
            break;
        bytes_t line = take_line(&parts[least]);
        buffer_append(text, separator, strlen(separator));
        buffer_append(text, line.data, line.size);
        ids[least] = line.size ? next_id(parts[least]) : UINT64_MAX;
    }
    buffer_format(text, "\n]");
    for (size_t i = 0; i < count; i++)
        take_line(&parts[i]);
}

void dump_merge(bytes_t *parts, size_t count, buffer_t *text)
{
    merge_summaries(parts, count, text);
    merge_lists(parts, count, "fields", text);
    merge_lists(parts, count, "objects", text);
    buffer_format(text, "}");
}
