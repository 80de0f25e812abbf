#include "model/world/snapshot/gap.h"

#include "base/varint.h"

enum { LOOK_AHEAD = 32 }; // rows; strings and tables lie scattered in memory

void put_field_size(uint8_t *contents, size_t size)
{
    for (uint8_t *out = contents - FIELD_SIZE_BYTES; out < contents; out++, size >>= 7)
        *out = (uint8_t)((size & 0x7f) | (out + 1 < contents ? 0x80 : 0));
}

static void grow_field(uint8_t *contents, size_t more)
{
    uint64_t size;
    varint_get(contents - FIELD_SIZE_BYTES, contents, &size);
    put_field_size(contents, size + more);
}

void put_blobs(buffer_t *bytes, const datum_t *data, size_t count)
{
    for (size_t row = 0; row < count; row++) {
        if (row + LOOK_AHEAD < count && data[row + LOOK_AHEAD].blob) {
            __builtin_prefetch(data[row + LOOK_AHEAD].blob);
            __builtin_prefetch((const char *)data[row + LOOK_AHEAD].blob + 63);
        }
        const blob_t *blob = data[row].blob;
        size_t size = blob ? blob->size : 0;
        vector_reserve(bytes, 1 + VARINT_LONGEST + size + 1);
        uint8_t *out = bytes->items + bytes->count;
        *out++ = blob != NULL;
        if (blob)
            out = mempcpy(varint_put(out, size), blob->bytes, size + 1);
        bytes->count = (size_t)(out - bytes->items);
    }
}

void snapshot_complete(const snapshot_sketch_t *sketch, buffer_t *bytes)
{
    vector_reserve(bytes, sketch->likely_size + sketch->likely_size / 8);
    memory_will_fill(bytes->items, bytes->capacity);
    const datum_t *data = (const datum_t *)sketch->blobs.items;
    size_t copied = 0, kind = 0;
    vector_each (gap, &sketch->gaps) {
        size_t shift = bytes->count - copied;
        if (gap->kind > copied)
            kind = gap->kind + shift;
        buffer_append(bytes, sketch->bytes.items + copied, gap->at - copied);
        copied = gap->at;
        put_blobs(bytes, data, gap->count);
        data += gap->count;
        size_t size = bytes->count - (gap->at + shift);
        grow_field(&bytes->items[gap->at + shift], size);
        grow_field(&bytes->items[gap->column + shift], size);
        grow_field(&bytes->items[kind], size);
    }
    buffer_append(bytes, sketch->bytes.items + copied, sketch->bytes.count - copied);
}

void snapshot_sketch_clear(snapshot_sketch_t *sketch)
{
    vector_each (gap, &sketch->gaps)
        blob_loan_leave(&gap->loan);
    sketch->bytes.count = sketch->blobs.count = sketch->gaps.count = sketch->likely_size = 0;
    sketch->is_in_use = false;
}

void snapshot_sketch_free(snapshot_sketch_t *sketch)
{
    snapshot_sketch_clear(sketch);
    vector_free(&sketch->bytes);
    vector_free(&sketch->blobs);
    vector_free(&sketch->gaps);
}
