// The input is a .world file, beside a few maps.
#include <assert.h>
#include <string.h>

#include "model/tiled/world_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char maps[] = "m-1-2.tmx\0m-03--4.tmx\0\xff.tmx";
    files_t *files = files_new();
    files_add(files, "@list:*.tmx", (bytes_t){(const uint8_t *)maps, sizeof maps});
    files_add(files, "all.world", (bytes_t){data, size});
    arena_t arena = {0};
    world_file_t world;
    problem_t problem;
    if (world_file_read(files, "all.world", &arena, &world, &problem))
        assert(world.count && world.maps[world.count - 1].path);
    else
        assert(strstr(problem.text, "all.world"));
    arena_free(&arena);
    files_destroy(&files);
    return 0;
}
