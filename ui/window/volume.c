#include "ui/window/volume.h"

#include "base/file.h"
#include "base/log.h"
#include "base/text.h"

enum { STEP = 10, FULL = 100, LARGEST_FILE = 64 };

// A path under the folder, for the caller to free; NULL if the user has no home.
static char *state_path(const char *name)
{
    return file_user_path("XDG_STATE_HOME", ".local/state", name);
}

static int read_level(char **text)
{
    char *start = *text;
    long level = strtol(start, text, 10);
    return *text > start && level >= 0 && level < FULL ? (int)level : FULL;
}

volumes_t volume_recall(void)
{
    volumes_t volumes = {FULL, FULL};
    char *path = state_path("volume");
    buffer_t contents = {0};
    if (path && file_read(path, LARGEST_FILE, &contents, &(problem_t){0})) {
        char *text = (char *)contents.items;
        volumes.music = read_level(&text);
        volumes.sounds = read_level(&text);
    }
    vector_free(&contents);
    free(path);
    return volumes;
}

static void remember(volumes_t volumes)
{
    char *folder = state_path(""), *path = state_path("volume");
    buffer_t line = {0};
    buffer_format(&line, "%d %d\n", volumes.music, volumes.sounds);
    problem_t problem;
    if (folder && !(file_make_folders(folder, 0700, &problem) &&
                    file_replace(path, buffer_bytes(&line), 0600, &problem)))
        log_line("%s; the volume will not be remembered", problem.text);
    vector_free(&line);
    free(folder);
    free(path);
}

bool volume_handle(sounds_t *sounds, screen_t *screen, const SDL_Event *event)
{
    SDL_Keycode key = event->type == SDL_KEYDOWN ? event->key.keysym.sym : SDLK_UNKNOWN;
    if (key < SDLK_F7 || key > SDLK_F10 ||
        screen_uses_key(screen, &(input_event_t){EVENT_PRESS, .key = SDL_GetKeyName(key)}))
        return false;
    volumes_t volumes = sounds->volumes;
    int *level = key <= SDLK_F8 ? &volumes.music : &volumes.sounds;
    *level = between(0, *level + (key == SDLK_F8 || key == SDLK_F10 ? STEP : -STEP), FULL);
    sounds_set_volumes(sounds, volumes);
    remember(volumes);
    char *text = text_format("%s %d%%", key <= SDLK_F8 ? "Music" : "Sounds", *level);
    screen_inform(screen, text);
    free(text);
    return true;
}
