// A dialect is a row of behaviours. No code asks which dialect it is.

#ifndef M1_SYNTAX_DIALECT_H
#define M1_SYNTAX_DIALECT_H

#include <stdbool.h>
#include <stdint.h>

// The zero value of each field is the default dialect's behaviour.
typedef struct M1Dialect {
    // Reading
    bool comment_ends_at_tab;    // also outside a macro's body
    bool spaced_slash_is_origin; // `200 / x`
    bool title_is_never_code;
    bool text_after_start_is_unread;
    bool reads_keystrokes;   // character data is whatever codes a Flexowriter would punch
    bool refuses_extensions; // operators, brackets, and the slips that are otherwise forgiven
    // Names
    bool short_names; // three characters make a symbol and six a macro, in either case
    bool only_macros_permanent_symbols;
    bool permanent_symbols_are_fixed; // no tag or variable may take such a name
    // Values
    bool minus_zeros_cancel;        // -0-0 is +0
    bool undefined_is_minus_zero;   // in pass 1
    bool variables_wait_for_pass_2; // for their addresses, even below `variables`
    bool location_wraps;
    bool missing_pool_is_at_zero;
    bool undefined_assignment_does_nothing;
    bool binds_at_definition; // a body's symbols, repeats and variables are settled by `define`
    // Limits, where not 0
    uint8_t most_pools, most_constant_depth, most_dummies, most_variable_blocks;
    uint16_t table_words;  // for its macros, symbols and constants
    uint16_t buffer_codes; // for the source tape
    // The tape
    bool last_start_wins; // even a bare one
    bool punches_title;
} M1Dialect;

// The dialect of a name, "default" or "1963", or NULL.
const M1Dialect *m1_dialect_named(const char *name);

#endif
