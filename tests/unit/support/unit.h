// What the unit tests share. Each file in tests/unit is a program that defines add_tests.

#ifndef M1_TESTS_UNIT_H
#define M1_TESTS_UNIT_H

#include "base/diag.h"

#include <check.h>

void add_tests(TCase *tests);

// Fresh for each test.
extern M1Arena arena;
extern M1Sources sources;
extern M1Diagnostics diags;

// A number below `bound`, from a sequence that depends only on the seed.
uint32_t random_below(uint32_t bound);
void random_seed(int seed);

M1Bytes bytes_of(const char *text);

// The diagnostics so far, as a user would see them.
const char *diagnostics_text(void);

#define assert_contains(text, part)                                                                \
    ck_assert_msg(strstr((text), (part)) != NULL, "'%s' is not in:\n%.2000s", (part), (text))

#endif
