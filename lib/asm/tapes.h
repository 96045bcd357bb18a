// A source is a series of tapes, each a title, statements and `start`. A title, the end of a
// comment and the text after the last `start` are prose, and the parser has read them as if they
// were code. These functions judge such a line.

#ifndef M1_ASM_TAPES_H
#define M1_ASM_TAPES_H

#include "asm/dialect.h"

typedef struct {
    uint32_t end_location;       // Where the last one ended.
    bool is_open;                // A tape has begun, and has not come to its `start`.
    M1Span earlier_start, start; // The last two that gave an address.
    M1Span last_start;
} M1Tapes;

// Why a line that was meant as a title is none.
typedef enum { M1_TITLE_IS_TAKEN, M1_TITLE_IN_OPEN_TAPE, M1_TITLE_IN_INCLUDED_FILE } M1TitleCause;

// If the line that begins with this cell reads as a title, one error will stand for any in it.
void m1_tapes_suspect_title(M1Assembler *as, const M1Cell *cell, M1TitleCause cause);

// Reports a missing `start`, or start addresses that other assemblers would take otherwise.
void m1_tapes_check_end(M1Assembler *as);

// Each of these takes the first cell of the line, and the cell after its last.

// Returns whether the line is an origin, an assignment or an instruction after a tab, and uses only
// names that the program has. This alone can override a title.
bool m1_prose_is_code(M1Assembler *as, const M1Cell *cell, const M1Cell *end);

// These two are guesses, which choose messages and never words.
bool m1_prose_may_be_code(M1Assembler *as, const M1Cell *cell, const M1Cell *end);
bool m1_prose_may_be_title(M1Assembler *as, const M1Cell *cell, const M1Cell *end);

#endif
