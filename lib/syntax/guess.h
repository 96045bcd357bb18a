// Whether text that Macro takes for prose was meant as code: a title, the end of a comment, or
// what follows the last `start`.

#ifndef M1_SYNTAX_GUESS_H
#define M1_SYNTAX_GUESS_H

#include "syntax/names.h"

// An origin, an assignment of a plain value, or an instruction after a tag or an indent.
bool m1_guess_title_is_code(const M1Names *names, const char *line, size_t length);

// Any other statement, judged when all the program's names are known. It is still a title.
bool m1_guess_title_may_be_code(const M1Names *names, const char *line, size_t length);

// Where something that begins like an instruction follows a comment's words and a tab, or NULL.
const char *m1_guess_comment_tail(const char *comment, size_t length);

// Whether that is an instruction, with nothing after it but what the program defines.
bool m1_guess_tail_is_code(const M1Names *names, const char *tail, size_t length);

// The first line that is more than comments and one line of prose, or NULL.
const char *m1_guess_trailing_code(const M1Names *names, const char *text, size_t length);

#endif
