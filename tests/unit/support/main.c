// The main program and fixtures of every unit test.

#include "unit.h"

#include "base/render.h"

#include <stdio.h>

M1Arena arena;
M1Sources sources;
M1Diagnostics diags;
static uint64_t random_state;

void random_seed(int seed) {
    random_state = (uint64_t)seed;
}

uint32_t random_below(uint32_t bound) {
    random_state = random_state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (uint32_t)((uint64_t)m1_map_hash(random_state) * bound >> 32);
}

M1Bytes bytes_of(const char *text) {
    return (M1Bytes){(const uint8_t *)text, strlen(text)};
}

const char *diagnostics_text(void) {
    M1Buffer text = {.arena = &arena};
    m1_render_diagnostics(&text, &diags, "test", false);
    return m1_buffer_string(&text);
}

static void set_up(void) {
    sources = (M1Sources){.arena = &arena};
    diags = (M1Diagnostics){.sources = &sources};
    random_seed(1);
}

static void tear_down(void) {
    m1_arena_free(&arena);
}

int main(void) {
    TCase *tests = tcase_create("tests");
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_set_timeout(tests, 300); // only against a hang: no test measures speed
    add_tests(tests);
    Suite *suite = suite_create("unit");
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_NORMAL);
    int failed = srunner_ntests_failed(runner);
    printf("%d passed, %d failed\n", srunner_ntests_run(runner) - failed, failed);
    srunner_free(runner);
    return failed != 0;
}
