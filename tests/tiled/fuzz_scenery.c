// The input is an asset from a server: a scenery, or an image.
#include "tests/tiled/easel.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    easel_t easel = easel_open((bytes_t){data, size});
    if (easel.scenery)
        easel_exercise(&easel);
    SDL_FreeSurface(surface_decode((bytes_t){data, size}, &easel.problem));
    easel_close(&easel);
    return 0;
}
