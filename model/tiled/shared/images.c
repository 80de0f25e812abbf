#include "model/tiled/shared/images.h"

#include <sodium.h>
#include <string.h>

#include "base/mix.h"
#include "model/tiled/document/encoding.h"
#include "schema/image.h"

static const file_t *embedded_file(arena_t *arena, const node_t *data)
{
    buffer_t bytes = {0};
    file_t *file = NULL;
    if (encoding_read_base64(data, &bytes)) {
        file = arena_new(arena, 1, sizeof *file);
        file->path = "the embedded image";
        file->contents = (bytes_t){arena_copy(arena, bytes.items, bytes.count), bytes.count};
        crypto_generichash(file->hash, sizeof file->hash, bytes.items, bytes.count, NULL, 0);
    }
    vector_free(&bytes);
    return file;
}

// Checking a PNG looks at all of it, so each file is measured once.
static const image_header_t *measure(cache_t *cache, const node_t *node, const file_t *file)
{
    uint64_t key = cache_key_file("image", file);
    image_header_t *known = map_get_pointer(&cache->image_headers, key), header;
    if (known)
        return known;
    problem_t problem;
    if (!image_read_header(file->contents, &header, &problem)) {
        node_fail(node, "%s: %s", file->path, problem.text);
        return NULL;
    }
    known = arena_copy(&cache->arena, &header, sizeof header);
    map_put_pointer(&cache->image_headers, key, known);
    return known;
}

const image_t *image_from_node(cache_t *cache, const node_t *node)
{
    cache_entry_t *entry = cache_current(cache);
    const node_t *data = node_child(node, "data");
    const file_t *file = node_text(node, "source", NULL) ? cache_read_file(cache, node, "source")
                         : data                          ? embedded_file(&entry->arena, data)
                                                         : NULL;
    const image_header_t *header = file ? measure(cache, node, file) : NULL;
    if (!header)
        return NULL;
    uint32_t key = node_color(node, "trans", 0);
    image_t image = {file, (uint32_t)header->width, (uint32_t)header->height,
                     key ? key | 0xff000000 : 0};
    vector_push(&entry->images, file);
    return arena_copy(&entry->arena, &image, sizeof image);
}

uint32_t image_list_add(image_list_t *list, const image_t *image)
{
    uint64_t identity;
    memcpy(&identity, image->file->hash, sizeof identity);
    identity = mix_in(identity, image->key);
    uint64_t number = map_get(&list->numbers, identity);
    if (!number) {
        vector_push(&list->images, image);
        list->pixel_count += (int64_t)image->width * image->height;
        map_put(&list->numbers, identity, number = list->images.count);
    }
    return (uint32_t)number - 1;
}

void image_list_free(image_list_t *list)
{
    vector_free(&list->images);
    map_free(&list->numbers);
}
