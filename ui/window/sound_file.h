// Decodes sounds that may come from anyone.
#pragma once

#include <SDL.h>
#include <sndfile.h>

#include "base/problem.h"
#include "base/vector.h"

enum { SOUND_RATE = 44100, SOUND_FRAME_SIZE = 4 }; // in 16-bit stereo

// A WAV, Ogg, FLAC or MP3 file that is being decoded. Samples in that format come out of `stream`.
typedef struct {
    SNDFILE *file;
    SF_INFO info;
    SDL_AudioStream *stream;
} sound_file_t;

// Copies the bytes. Close it even if this fails.
bool sound_file_open(sound_file_t *sound, bytes_t file, problem_t *problem);
void sound_file_close(sound_file_t *sound);

// Decodes a little more into the stream. Returns how many of the file's frames that was: 0 at its
// end.
int sound_file_read(const sound_file_t *sound);

// Fills an empty buffer with all the samples of a file. It stops at LIMIT_SOUND_SECONDS, whatever
// the header says, which SDL_mixer's own loader cannot be made to do.
bool sound_file_decode(bytes_t file, buffer_t *samples, problem_t *problem);
