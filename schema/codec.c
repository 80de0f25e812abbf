#include "schema/codec.h"

typedef struct {
    arena_t *arena;
    size_t left;
} allowance_t;

static void *take(void *context, size_t size)
{
    allowance_t *allowance = context;
    if (size > allowance->left)
        return NULL;
    allowance->left -= size;
    return arena_take(allowance->arena, size);
}

static void keep(void *context, void *block)
{
    (void)context;
    (void)block;
}

void codec_pack(buffer_t *buffer, const ProtobufCMessage *message)
{
    size_t size = protobuf_c_message_get_packed_size(message);
    if (!size)
        return;
    vector_reserve(buffer, size);
    buffer->count += protobuf_c_message_pack(message, buffer->items + buffer->count);
}

void *codec_unpack(const ProtobufCMessageDescriptor *type, bytes_t bytes, arena_t *arena,
                   size_t budget)
{
    allowance_t allowance = {arena, budget};
    ProtobufCAllocator allocator = {take, keep, &allowance};
    return protobuf_c_message_unpack(type, &allocator, bytes.size, bytes.data);
}

void *codec_copy(const ProtobufCMessage *message, arena_t *arena)
{
    buffer_t packed = {0};
    codec_pack(&packed, message);
    void *copy = codec_unpack(message->descriptor, buffer_bytes(&packed), arena, SIZE_MAX);
    vector_free(&packed);
    return copy;
}

void *codec_new(const ProtobufCMessageDescriptor *type, arena_t *arena)
{
    void *message = arena_take(arena, type->sizeof_message);
    protobuf_c_message_init(type, message);
    return message;
}
