// The sound of the program flags. Nothing is worked out until the page first listens; from then on
// the samples gather here until it takes them.

#include "glue.h"

#include "sound/sound.h"

typedef struct {
    M1Sound *sound;
    bool is_listening;
    M1Buffer samples;
} Speaker;

static Speaker speaker;

void m1_web_begin_sound(void) {
    speaker = (Speaker){.samples.arena = &m1_web.cli.arena};
}

static void take_samples(void *context, const int16_t *samples, size_t count) {
    (void)context;
    m1_buffer_append(&speaker.samples, samples, speaker.is_listening ? count * sizeof *samples : 0);
}

void m1_web_hear(void *context, const M1FlagChange *changes, size_t count) {
    (void)context;
    for (size_t i = 0; i < count; i++) {
        m1_sound_flags(speaker.sound, changes[i].time, changes[i].flags);
    }
}

void m1_web_listen(bool is_on) {
    if (is_on && !speaker.sound) {
        speaker.sound = m1_sound_new(&m1_web.cli.arena, (M1SoundSink){take_samples, NULL},
                                     m1_web.session->machine.time);
        m1_session_listen(m1_web.session);
    }
    speaker.is_listening = is_on;
}

void m1_web_samples(void) {
    if (speaker.sound) {
        m1_sound_flush(speaker.sound);
    }
    m1_buffer_append(m1_web_begin_reply(), speaker.samples.items, speaker.samples.count);
    speaker.samples.count = 0;
}
