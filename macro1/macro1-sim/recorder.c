// A WAV file begins with its length, which is known only when the run has ended. So the header is
// first written as one of unknown length, which does for a pipe, and is put right at the end.

#include "recorder.h"

#include "sound/sound.h"

enum { WRITE_SIZE = 60 * 1024 };

struct M1Recorder {
    M1Output *file;
    M1Sound *sound;
    M1Buffer pending;
    uint64_t sample_count;
};

static void write_pending(M1Recorder *recorder) {
    m1_file_append(recorder->file, m1_buffer_bytes(&recorder->pending));
    recorder->pending.count = 0;
}

static void take_samples(void *context, const int16_t *samples, size_t count) {
    M1Recorder *recorder = context;
    m1_wav_samples(&recorder->pending, samples, count);
    recorder->sample_count += count;
    if (recorder->pending.count >= WRITE_SIZE) {
        write_pending(recorder);
    }
}

M1Recorder *m1_recorder_begin(M1Arena *arena, M1Output *file, uint64_t time) {
    M1Recorder *recorder = M1_NEW(arena, M1Recorder, 1);
    recorder->file = file;
    recorder->sound = m1_sound_new(arena, (M1SoundSink){take_samples, recorder}, time);
    recorder->pending.arena = arena;
    m1_wav_header(&recorder->pending, UINT64_MAX);
    return recorder;
}

void m1_recorder_listen(M1Recorder *recorder, const M1FlagChange *changes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        m1_sound_flags(recorder->sound, changes[i].time, changes[i].flags);
    }
}

void m1_recorder_end(M1Recorder *recorder) {
    m1_sound_flush(recorder->sound);
    write_pending(recorder);
    m1_wav_header(&recorder->pending, recorder->sample_count);
    m1_file_revise_head(recorder->file, m1_buffer_bytes(&recorder->pending));
    m1_file_commit(recorder->file);
}
