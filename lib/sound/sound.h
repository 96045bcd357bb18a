// The sound of the program flags. The PDP-1 has no sound device: music programs switch flags 1 to 4
// on and off at audio rates, and an amplifier adds them up as four square-wave voices.
//
// This turns the changes of the flags into a stream of samples, in constant memory:
//
//     sound = m1_sound_new(arena, sink, start_time);
//     for each change:  m1_sound_flags(sound, time, flags);
//     m1_sound_flush(sound);

#ifndef M1_SOUND_SOUND_H
#define M1_SOUND_SOUND_H

#include "base/buffer.h"

enum { M1_SOUND_RATE = 48000 }; // samples in a second of machine time, for one channel

typedef struct M1Sound M1Sound;

// Takes the samples, some at a time.
typedef struct {
    void (*write)(void *context, const int16_t *samples, size_t count);
    void *context;
} M1SoundSink;

// Begins in silence, at a time in microseconds.
M1Sound *m1_sound_new(M1Arena *arena, M1SoundSink sink, uint64_t time);

// Says how the flags stand from `time` on, with flag 1 as the bit 040. To let time pass, give the
// same flags again. If the clock has gone back, as a debugger's may, the sound goes on from there.
void m1_sound_flags(M1Sound *sound, uint64_t time, unsigned flags);

// Writes all the samples up to the last time that was given.
void m1_sound_flush(M1Sound *sound);

// A WAV file is this header and then the samples. If their number is not known, give UINT64_MAX:
// players then read on to the end of the file.
void m1_wav_header(M1Buffer *out, uint64_t sample_count);
void m1_wav_samples(M1Buffer *out, const int16_t *samples, size_t count);

#endif
