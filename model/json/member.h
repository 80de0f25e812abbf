// Reads one member of a JSON object, which may be NULL.
#pragma once

#include <jansson.h>

// Borrowed from the object. NULL if it has no such string.
static inline const char *member_text(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

// 0 if it has no such integer.
static inline json_int_t member_integer(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}
