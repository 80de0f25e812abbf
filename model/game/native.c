#include "model/game/native.h"

#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"
#include "model/files/path.h"

struct native {
    int descriptor;
    char *location; // /proc/PID/fd/N; dlopen caches by path, so N stays open while it is loaded
    void *handle;
    const tf_module *module;
};

// A bundled game's shared object is built into share/tickfield/games/NAME, where .source links to
// the game's source folder. Taking it from there lets a game run from a checkout.
static void borrow_from_build(files_t *files, const char *path)
{
    char *folder = realpath(files_folder(files), NULL);
    if (!folder)
        return;
    char *games = files_shared_path(files, "games");
    char *link = text_format("%s/%s/.source", games, path_name(folder));
    char *built = text_format("%s/%s/%s", games, path_name(folder), path);
    char *source = realpath(link, NULL);
    buffer_t contents = {0};
    problem_t ignored;
    if (source && strcmp(source, folder) == 0 &&
        file_read(built, LIMIT_FILE_SIZE, &contents, &ignored))
        files_add(files, path, buffer_bytes(&contents));
    vector_free(&contents);
    free(source);
    free(built);
    free(link);
    free(games);
    free(folder);
}

static const file_t *read_object(files_t *files, const char *path, problem_t *problem)
{
    if (files_folder(files) && !files_exist(files, path))
        borrow_from_build(files, path);
    problem_t cause;
    const file_t *file = files_read(files, NULL, path, &cause);
    if (!file)
        problem_set(problem,
                    "%s; build it first: cc -O2 -shared -fPIC $(pkg-config --cflags tickfield) "
                    "*.c -o %s",
                    cause.text, path);
    return file;
}

// The loader would crash on a file that a linker is still writing. Its section table comes last.
static bool is_cut_short(bytes_t object)
{
    ElfW(Ehdr) header;
    if (object.size < sizeof header || memcmp(object.data, ELFMAG, SELFMAG) != 0)
        return false;
    memcpy(&header, object.data, sizeof header);
    return header.e_shoff > object.size ||
           (size_t)header.e_shnum * header.e_shentsize > object.size - header.e_shoff;
}

static bool load(native_t *native, bytes_t object, problem_t *problem)
{
    if (is_cut_short(object))
        return problem_set(problem, "the file is cut short; build it again");
    native->descriptor = memfd_create("tickfield-kinds", MFD_CLOEXEC);
    // By number and not as "self", so that a debugger finds it too.
    char *process = realpath("/proc/self", NULL);
    if (process && native->descriptor >= 0 &&
        write(native->descriptor, object.data, object.size) == (ssize_t)object.size)
        native->location = text_format("%s/fd/%d", process, native->descriptor);
    free(process);
    if (!native->location)
        return problem_set(problem, "cannot hand it to the loader: %s", strerror(errno));
    native->handle = dlopen(native->location, RTLD_NOW | RTLD_LOCAL);
    if (native->handle)
        return true;
    const char *cause = dlerror();
    if (strncmp(cause, native->location, strlen(native->location)) == 0)
        cause += strlen(native->location) + strlen(": ");
    return problem_set(problem, "cannot be loaded: %s", cause);
}

static bool kind_is_sound(const tf_kind *kind, problem_t *problem)
{
    if (!kind->name)
        return problem_set(problem, "it has no name");
    for (size_t i = 0; i < kind->state_count; i++)
        if (!kind->state || !kind->state[i].name)
            return problem_set(problem, "state %zu has no name", i);
    if (kind->plan_size > LIMIT_VALUE_SIZE)
        return problem_set(problem, "its plan is over the limit of %d bytes", LIMIT_VALUE_SIZE);
    return true;
}

static bool find_module(native_t *native, problem_t *problem)
{
    const tf_module *module = native->module = dlsym(native->handle, "tickfield_module");
    if (!module)
        return problem_set(problem, "it does not define tickfield_module");
    if (module->abi != TF_ABI)
        return problem_set(problem,
                           "it has ABI %u and this engine has %d; set .abi = TF_ABI and build it "
                           "with this engine's tickfield.h",
                           module->abi, TF_ABI);
    if (!module->kinds || !module->kind_count)
        return problem_set(problem, "tickfield_module has no kinds");
    for (size_t i = 0; i < module->kind_count; i++)
        if (!kind_is_sound(&module->kinds[i], problem))
            return problem_at(problem, "kinds[%zu]", i);
    return true;
}

native_t *native_open(files_t *files, const char *path, problem_t *problem)
{
    const file_t *file = read_object(files, path, problem);
    if (!file)
        return NULL;
    native_t *native = memory_new(1, sizeof *native);
    native->descriptor = -1;
    if (!load(native, file->contents, problem) || !find_module(native, problem)) {
        problem_at(problem, "%s", file->path);
        native_close(&native);
    }
    return native;
}

// Returns whether the object was unloaded; C++ objects often are not. If it stays, its descriptor
// must stay open, or a later object with the same path would get this one's code.
static bool unload(const native_t *native)
{
    if (!native->handle)
        return true;
    dlclose(native->handle);
    return !dlopen(native->location, RTLD_NOW | RTLD_NOLOAD);
}

void native_close(native_t **native)
{
    if (!*native)
        return;
    if (unload(*native) && (*native)->descriptor >= 0)
        close((*native)->descriptor);
    free((*native)->location);
    free(*native);
    *native = NULL;
}

const tf_module *native_module(const native_t *native)
{
    return native->module;
}
