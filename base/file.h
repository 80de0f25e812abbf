// Whole files. Returned strings are the caller's to free.
#pragma once

#include <sys/types.h>

#include "base/problem.h"
#include "base/vector.h"

// Appends a regular file to the buffer, with a NUL after it that `count` leaves out. A file over
// `limit` bytes is refused unread.
bool file_read(const char *path, size_t limit, buffer_t *contents, problem_t *problem);

// Readers see the old file or the new one, never a part.
bool file_replace(const char *path, bytes_t contents, mode_t mode, problem_t *problem);

// The same without waiting for the disk, for a file that need not survive a power cut.
bool file_replace_unflushed(const char *path, bytes_t contents, mode_t mode, problem_t *problem);

// Makes the folder and its missing parents.
bool file_make_folders(const char *path, mode_t mode, problem_t *problem);

// A path under share/tickfield, found from the running program so that an install can move.
char *file_shared_path(const char *name);

// A path under tickfield/ in the folder that an XDG variable names, or else in $HOME/`usual`. NULL
// if the user has no home.
char *file_user_path(const char *variable, const char *usual, const char *name);
