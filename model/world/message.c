#include "model/world/message.h"

#include <assert.h>

#include "base/memory.h"
#include "base/mix.h"
#include "base/text.h"
#include "model/world/value.h"
#include "schema/limits.h"

static bool type_is_sound(const char *type, const char *owner, problem_t *problem)
{
    size_t size = type ? strnlen(type, LIMIT_TYPE_SIZE + 1) : 0;
    return (size && size <= LIMIT_TYPE_SIZE && text_is_valid(type, size)) ||
           problem_set(problem, "%s type is UTF-8 text of 1 to %d bytes", owner, LIMIT_TYPE_SIZE);
}

bool message_is_sound(const char *type, tf_value body, const tf_payload *payload,
                      problem_t *problem)
{
    if (!type_is_sound(type, "a message's", problem))
        return false;
    if (body.type != TF_NIL && body.type != TF_TABLE)
        return problem_set(problem, "a message's body is a table, not %s",
                           value_type_name(body.type));
    tf_entry entry;
    for (size_t cursor = 0; tf_table_next(body, &cursor, &entry);)
        if (entry.key.type == TF_STRING &&
            (strcmp(entry.key.string, "type") == 0 || strcmp(entry.key.string, "sender") == 0))
            return problem_set(problem, "every message has a '%s'; use another key in its body",
                               entry.key.string);
    if (payload && payload->size > LIMIT_VALUE_SIZE)
        return problem_set(problem, "a payload of %zu bytes is over the limit of %d", payload->size,
                           LIMIT_VALUE_SIZE);
    return !payload || type_is_sound(payload->type, "a payload's", problem);
}

// Pushed is not among them, since a game written for 0.1 may send it.
static const char reserved[][16] = {
    "ObjectAdded", "ObjectRemoved", "Spawned", "FieldSpawned", "Entered", "Left",     "Blocked",
    "Input",       "Chat",          "Joined",  "Quit",         "Answer",  "Dismissed"};

const char *message_reserved_type(size_t index)
{
    return index < COUNT_OF(reserved) ? reserved[index] : NULL;
}

bool message_type_is_reserved(const char *type)
{
    for (size_t i = 0; i < COUNT_OF(reserved); i++)
        if (type[0] == reserved[i][0] && strcmp(type, reserved[i]) == 0)
            return true;
    return false;
}

tf_message *message_new(rank_t rank, tf_id sender, const char *type, tf_value body,
                        const tf_payload *payload)
{
    size_t type_size = strlen(type), body_size = body.type == TF_TABLE ? body.size : 0;
    size_t payload_size = payload ? payload->size : 0;
    size_t payload_type_size = payload ? strlen(payload->type) : 0;
    tf_message *message =
        malloc(sizeof *message + payload_size + body_size + type_size + payload_type_size + 2);
    if (!message)
        memory_exhausted();
    *message = (tf_message){.references = 1,
                            .payload_size = (uint32_t)payload_size,
                            .body_size = (uint32_t)body_size,
                            .type_size = (uint8_t)type_size,
                            .rank = (uint8_t)rank,
                            .sender = sender};
    char *out = message->bytes;
    if (payload_size)
        out = mempcpy(out, payload->data, payload_size);
    if (body_size)
        out = mempcpy(out, body.table, body_size);
    out = mempcpy(out, type, type_size + 1);
    memcpy(out, payload ? payload->type : "", payload_type_size + 1);
    return message;
}

tf_payload message_payload(const tf_message *message)
{
    return (tf_payload){tf_message_type(message) + message->type_size + 1, message->bytes,
                        message->payload_size};
}

static tf_value all_bytes(const tf_message *message)
{
    const char *payload_type = message_payload(message).type;
    return (tf_value){.type = TF_STRING,
                      .size = (uint32_t)(payload_type + strlen(payload_type) - message->bytes),
                      .string = message->bytes};
}

static uint64_t hash_contents(const tf_message *message)
{
    return mix_in(mix_in(value_hash(all_bytes(message)), message->sender), message->rank);
}

bool message_equal(const tf_message *a, const tf_message *b)
{
    for (; a != b; a = a->returned, b = b->returned)
        if (!a || !b || a->sender != b->sender || a->rank != b->rank ||
            a->payload_size != b->payload_size || a->body_size != b->body_size ||
            !value_equal(all_bytes(a), all_bytes(b)))
            return false;
    return true;
}

uint64_t message_hash(const tf_message *message)
{
    if (!message->hash) {
        uint64_t returned = message->returned ? hash_contents(message->returned) : 0;
        ((tf_message *)message)->hash = mix_in(hash_contents(message), returned);
    }
    return message->hash;
}

const char *tf_message_type(const tf_message *message)
{
    return message->bytes + message->payload_size + message->body_size;
}

tf_id tf_message_sender(const tf_message *message)
{
    return message->sender;
}

tf_value tf_message_body(const tf_message *message)
{
    return (tf_value){.type = TF_TABLE,
                      .size = message->body_size,
                      .string = message->bytes + message->payload_size};
}

const tf_message *tf_message_returned(const tf_message *message)
{
    return message->returned;
}

const void *tf_message_payload(const tf_message *message, const char *type, size_t size)
{
    tf_payload payload = message_payload(message);
    return *type && payload.size == size && strcmp(payload.type, type) == 0 ? payload.data : NULL;
}

const tf_message *tf_message_retain(const tf_message *message)
{
    if (message)
        ((tf_message *)message)->references++;
    return message;
}

void tf_message_release(const tf_message *message)
{
    assert(!message || message->references);
    for (tf_message *dying = (tf_message *)message; dying && --dying->references == 0;) {
        tf_message *returned = (tf_message *)dying->returned;
        free(dying);
        dying = returned;
    }
}
