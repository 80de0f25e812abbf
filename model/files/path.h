// Paths as people write them, on any system. Returned strings are the caller's to free.
#pragma once

#include <stddef.h>

#include "base/problem.h"

// `path` taken from the folder of the file `beside`, which may be NULL. The result has forward
// slashes, and no "." or inner "..".
char *path_resolve(const char *beside, const char *path);

// With one slash between the two, unless `folder` is empty.
char *path_join(const char *folder, const char *name);

// An ASCII name can be compared in any letter case without the cost of text_fold.
bool path_is_ascii(const char *path);

// Whether two paths or names differ at most in letter case and composition.
bool path_is_alike(const char *a, const char *b);

// How many bytes name the deepest folder that holds both, with its last slash.
size_t path_shared_folder(const char *a, const char *b);

// The disk's spelling of `path` under `folder`, where names may differ in case or composition. A
// name that matches nothing stays as it is; one that matches several is refused.
char *path_locate(const char *folder, const char *path, problem_t *problem);

// What follows the last slash, borrowed from the path.
const char *path_name(const char *path);

// That name without its extension.
char *path_stem(const char *path);

// In any letter case. `extension` has no dot.
bool path_has_extension(const char *path, const char *extension);
