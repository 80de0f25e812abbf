// Packing and unpacking of any message in the schema.
#pragma once

#include <protobuf-c/protobuf-c.h>

#include "base/arena.h"
#include "base/vector.h"

void codec_pack(buffer_t *buffer, const ProtobufCMessage *message);

// The arena owns the result. NULL if the bytes are malformed or would take more than `budget` bytes
// of the arena: a small frame can unpack to thousands of times its size.
void *codec_unpack(const ProtobufCMessageDescriptor *type, bytes_t bytes, arena_t *arena,
                   size_t budget);

// A deep copy, which the arena owns.
void *codec_copy(const ProtobufCMessage *message, arena_t *arena);

// A message with every field unset, which the arena owns.
void *codec_new(const ProtobufCMessageDescriptor *type, arena_t *arena);

static inline bytes_t codec_bytes(ProtobufCBinaryData binary)
{
    return (bytes_t){binary.data, binary.len};
}

// For packing only: protobuf-c has no const fields.
static inline ProtobufCBinaryData codec_binary(bytes_t bytes)
{
    return (ProtobufCBinaryData){bytes.size, (uint8_t *)bytes.data};
}
