// A flag changes in an instant, and that has overtones far above what the samples can carry. Merely
// sampling the flags would fold those back as a harsh noise. So each change is drawn as a smooth
// step that has no overtones above 20 kHz, placed to the microsecond.
//
// What is kept is the difference from each sample to the next. A change adds a short pulse to those
// differences, and a running sum of them gives the sound. The sum leaks a little, as an amplifier's
// coupling capacitor does, so a flag that stays on fades to silence and leaves no offset.

#include "sound/sound.h"

#include <math.h>

enum {
    // 125 microseconds make 6 samples, so a change can fall at 125 places between two samples.
    PLACES = 125,
    PLACES_A_MICROSECOND = 6,
    PULSE_WIDTH = 32,       // samples
    BATCH = 2048,           // samples that are written at once
    VOICES = 074,           // the bits of flags 1 to 4
    FRACTION = 256,         // sums are kept in parts of a sample's unit
    STEP = 6500 * FRACTION, // of one voice. Four, with their ringing, still fit in 16 bits
    LEAK = 512,             // the sum loses one part in so many each sample: a cutoff of 15 Hz
};

#define CUTOFF 16000.0 // in Hz; the middle of the slope

struct M1Sound {
    M1SoundSink sink;
    uint64_t time;     // the last that was given
    uint64_t position; // of that time in `differences`, in places
    int voices;        // how many flags are on
    int32_t sum;
    int32_t differences[BATCH + PULSE_WIDTH];
    int32_t pulses[PLACES][PULSE_WIDTH];
};

// A pulse is a sinc in a Blackman window, scaled so that it adds up to one step.
static void shape_pulse(int32_t pulse[PULSE_WIDTH], double delay) {
    double shape[PULSE_WIDTH];
    double total = 0;
    for (int i = 0; i < PULSE_WIDTH; i++) {
        double from_middle = i + 1 - delay - PULSE_WIDTH / 2.0;
        double phase = 2 * M_PI * CUTOFF / M1_SOUND_RATE * from_middle;
        double angle = 2 * M_PI * from_middle / PULSE_WIDTH;
        shape[i] = (phase == 0 ? 1 : sin(phase) / phase) *
                   (0.42 + 0.5 * cos(angle) + 0.08 * cos(2 * angle));
        total += shape[i];
    }
    for (int i = 0; i < PULSE_WIDTH; i++) {
        pulse[i] = (int32_t)lround(STEP * shape[i] / total);
    }
}

M1Sound *m1_sound_new(M1Arena *arena, M1SoundSink sink, uint64_t time) {
    M1Sound *sound = M1_NEW(arena, M1Sound, 1);
    sound->sink = sink;
    sound->time = time;
    for (int place = 0; place < PLACES; place++) {
        shape_pulse(sound->pulses[place], (double)place / PLACES);
    }
    return sound;
}

static void write_samples(M1Sound *sound, size_t count) {
    int16_t samples[BATCH];
    int32_t sum = sound->sum;
    for (size_t i = 0; i < count; i++) {
        // The leak is rounded away from zero, so that the sum really comes to rest.
        sum += sound->differences[i] - (sum + (sum < 0 ? 1 - LEAK : LEAK - 1)) / LEAK;
        int32_t sample = sum / FRACTION;
        samples[i] = (int16_t)(sample > INT16_MAX    ? INT16_MAX
                               : sample < -INT16_MAX ? -INT16_MAX
                                                     : sample);
    }
    sound->sum = sum;
    size_t kept = M1_COUNT(sound->differences) - count;
    memmove(sound->differences, sound->differences + count, kept * sizeof *sound->differences);
    memset(sound->differences + kept, 0, count * sizeof *sound->differences);
    sound->position -= (uint64_t)count * PLACES;
    sound->sink.write(sound->sink.context, samples, count);
}

static void add_pulse(int32_t *restrict differences, const int32_t *restrict pulse, int steps) {
    for (int i = 0; i < PULSE_WIDTH; i++) {
        differences[i] += steps * pulse[i];
    }
}

void m1_sound_flags(M1Sound *sound, uint64_t time, unsigned flags) {
    sound->position += time > sound->time ? (time - sound->time) * PLACES_A_MICROSECOND : 0;
    sound->time = time;
    while (sound->position >= (uint64_t)BATCH * PLACES) {
        write_samples(sound, BATCH);
    }
    int voices = __builtin_popcount(flags & VOICES);
    if (voices != sound->voices) {
        add_pulse(sound->differences + sound->position / PLACES,
                  sound->pulses[sound->position % PLACES], voices - sound->voices);
        sound->voices = voices;
    }
}

void m1_sound_flush(M1Sound *sound) {
    if (sound->position >= PLACES) {
        write_samples(sound, (size_t)(sound->position / PLACES));
    }
}
