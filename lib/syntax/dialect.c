// The two dialects: ours, which takes in simtools macro1's, and that of DEC's MACRO of June 1963.

#include "syntax/dialect.h"

#include <string.h>

static const M1Dialect default_dialect = {0};

static const M1Dialect june_1963 = {
    .comment_ends_at_tab = true,
    .spaced_slash_is_origin = true,
    .title_is_never_code = true,
    .text_after_start_is_unread = true,
    .reads_keystrokes = true,
    .refuses_extensions = true,
    .short_names = true,
    .only_macros_permanent_symbols = true,
    .permanent_symbols_are_fixed = true,
    .minus_zeros_cancel = true,
    .undefined_is_minus_zero = true,
    .variables_wait_for_pass_2 = true,
    .location_wraps = true,
    .missing_pool_is_at_zero = true,
    .undefined_assignment_does_nothing = true,
    .binds_at_definition = true,
    .most_pools = 7,
    .most_constant_depth = 7,
    .most_dummies = 21,
    .most_variable_blocks = 1,
    .table_words = 1407,
    .buffer_codes = 432,
    .last_start_wins = true,
    .punches_title = true,
};

const M1Dialect *m1_dialect_named(const char *name) {
    if (strcmp(name, "1963") == 0) {
        return &june_1963;
    }
    return strcmp(name, "default") == 0 ? &default_dialect : NULL;
}
