// The WAV format, in its simplest form: one channel of 16-bit samples. All its numbers are written
// with the low byte first, whatever the host does.

#include "sound/sound.h"

#include <stdbool.h>

enum { SAMPLE_SIZE = 2, FORMAT_SIZE = 16, HEADER_AFTER_SIZE = 36, PLAIN_SAMPLES = 1 };

static void put_number(M1Buffer *out, uint32_t number, unsigned size) {
    for (unsigned i = 0; i < size; i++) {
        m1_buffer_char(out, (int)(number >> 8 * i & 0xff));
    }
}

void m1_wav_header(M1Buffer *out, uint64_t sample_count) {
    bool fits = sample_count < (UINT32_MAX - HEADER_AFTER_SIZE) / SAMPLE_SIZE;
    uint32_t size = fits ? (uint32_t)sample_count * SAMPLE_SIZE : UINT32_MAX;
    m1_buffer_text(out, "RIFF");
    put_number(out, fits ? size + HEADER_AFTER_SIZE : size, 4);
    m1_buffer_text(out, "WAVEfmt ");
    put_number(out, FORMAT_SIZE, 4);
    put_number(out, PLAIN_SAMPLES, 2);
    put_number(out, 1, 2); // channels
    put_number(out, M1_SOUND_RATE, 4);
    put_number(out, M1_SOUND_RATE * SAMPLE_SIZE, 4);
    put_number(out, SAMPLE_SIZE, 2);
    put_number(out, 8 * SAMPLE_SIZE, 2);
    m1_buffer_text(out, "data");
    put_number(out, size, 4);
}

void m1_wav_samples(M1Buffer *out, const int16_t *samples, size_t count) {
    uint8_t *bytes = (uint8_t *)m1_buffer_extend(out, count * SAMPLE_SIZE);
    for (size_t i = 0; i < count; i++) {
        bytes[SAMPLE_SIZE * i] = (uint8_t)samples[i];
        bytes[SAMPLE_SIZE * i + 1] = (uint8_t)((uint16_t)samples[i] >> 8);
    }
}
