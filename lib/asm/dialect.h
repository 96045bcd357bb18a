// A dialect is the way in which another assembler departs from this one. It has a few switches, for
// small things that change words, and it may stand between the engine and each statement or sum.
// The default dialect is all zeros. The only other one is in ../macro1963.

#ifndef M1_ASM_DIALECT_H
#define M1_ASM_DIALECT_H

#include "asm/value.h"
#include "syntax/tree.h"

typedef struct M1Assembler M1Assembler;
typedef struct M1Statement M1Statement;

typedef struct M1Dialect {
    bool spaced_slash_is_origin;     // `200 / x` has no comment.
    bool takes_keystrokes;           // See M1Flexowriter.
    bool comment_ends_at_tab;        // It does so outside a macro's body too.
    bool title_is_never_code;        // The first line is dropped, whatever it holds.
    bool text_after_start_is_unread; // Code there gets a warning, and is no error.
    bool short_names;                // Case is ignored, and a macro's name has 4 to 6 characters.
    bool location_wraps;             // Words past 7777 go on at 0.
    bool missing_pool_is_at_zero;    // Constants with no `constants` get addresses from 0.
    bool compiles_macros;            // A body is really assembled at its definition, calls and all.
    bool punches_title;
    uint8_t instruction_flags; // A permanent symbol must have these in the instruction table.

    // These are all NULL, or none is. The second is told each word of a body at its definition.
    // The last two take the place of m1_statement_run and m1_expression_add_up.
    void (*begin_pass)(M1Assembler *as);
    void (*compile_word)(M1Assembler *as, M1Word word, M1Span span);
    const M1Cell *(*run)(M1Assembler *as, M1Statement statement);
    void (*add_up)(M1Assembler *as);
} M1Dialect;

#endif
