// The sound of the flags, judged by its spectrum.

#include "support/unit.h"

#include "sound/sound.h"

#include <math.h>

enum { SECOND = 1000000, FLAG_1 = 040 };

static int16_t samples[2 * M1_SOUND_RATE];
static size_t sample_count;

static void keep(void *context, const int16_t *batch, size_t count) {
    (void)context;
    ck_assert_uint_le(sample_count + count, M1_COUNT(samples));
    memcpy(samples + sample_count, batch, count * sizeof *batch);
    sample_count += count;
}

static M1Sound *begin(void) {
    sample_count = 0;
    return m1_sound_new(&arena, (M1SoundSink){keep, NULL}, 0);
}

// Plays a square wave for two seconds.
static void play(unsigned flags, uint64_t half_period, bool flushes_often) {
    M1Sound *sound = begin();
    for (uint64_t i = 0; i * half_period < 2 * SECOND; i++) {
        m1_sound_flags(sound, i * half_period, i % 2 ? 0 : flags);
        if (flushes_often) {
            m1_sound_flush(sound);
        }
    }
    m1_sound_flags(sound, 2 * SECOND, 0);
    m1_sound_flush(sound);
    ck_assert_uint_eq(sample_count, M1_COUNT(samples));
}

// The amplitude at a frequency, in the last second.
static double amplitude_at(double hertz) {
    double real = 0, imaginary = 0;
    for (int i = 0; i < M1_SOUND_RATE; i++) {
        real += samples[M1_SOUND_RATE + i] * cos(2 * M_PI * hertz * i / M1_SOUND_RATE);
        imaginary += samples[M1_SOUND_RATE + i] * sin(2 * M_PI * hertz * i / M1_SOUND_RATE);
    }
    return 2 * hypot(real, imaginary) / M1_SOUND_RATE;
}

// Plain sampling would fold the overtones at 25, 35 and 45 kHz back to 23, 13 and 3.
START_TEST(a_tone_has_its_overtones_and_no_aliases_or_offset) {
    play(FLAG_1, 100, false);
    double tone = amplitude_at(5000);
    ck_assert_double_gt(tone, 3000);
    ck_assert_double_gt(amplitude_at(15000), tone / 6);
    const double silent[] = {0, 3000, 7000, 13000, 17000, 23000};
    for (size_t i = 0; i < M1_COUNT(silent); i++) {
        ck_assert_double_lt(amplitude_at(silent[i]), tone / 1000);
    }
}
END_TEST

START_TEST(four_flags_add_up_without_clipping_and_the_other_two_are_silent) {
    play(FLAG_1, 10000, false);
    double one = amplitude_at(50);
    play(077, 10000, false);
    ck_assert_double_eq_tol(amplitude_at(50), 4 * one, one / 100);
    play(003, 10000, false);
    ck_assert_double_eq(amplitude_at(50), 0);
}
END_TEST

START_TEST(a_flag_that_stays_on_fades_to_silence) {
    play(074, 2 * SECOND, false);
    ck_assert(samples[40] > 20000 && !samples[M1_SOUND_RATE / 2]);
}
END_TEST

START_TEST(flushing_changes_no_sample) {
    play(FLAG_1, 777, true);
    int16_t *flushed = M1_NEW(&arena, int16_t, M1_COUNT(samples));
    memcpy(flushed, samples, sizeof samples);
    play(FLAG_1, 777, false);
    ck_assert_mem_eq(flushed, samples, sizeof samples);
}
END_TEST

START_TEST(the_sound_goes_on_when_the_clock_goes_back) {
    M1Sound *sound = begin();
    m1_sound_flags(sound, SECOND, FLAG_1);
    m1_sound_flags(sound, SECOND / 2, 0);
    m1_sound_flags(sound, SECOND, 0);
    m1_sound_flush(sound);
    ck_assert_uint_eq(sample_count, M1_SOUND_RATE * 3 / 2);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_tone_has_its_overtones_and_no_aliases_or_offset);
    tcase_add_test(tests, four_flags_add_up_without_clipping_and_the_other_two_are_silent);
    tcase_add_test(tests, a_flag_that_stays_on_fades_to_silence);
    tcase_add_test(tests, flushing_changes_no_sample);
    tcase_add_test(tests, the_sound_goes_on_when_the_clock_goes_back);
}
