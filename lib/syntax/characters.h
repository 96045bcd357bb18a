// Characters as data: `char rx` and `flexo abc` are a word of FIO-DEC codes, and `text .abc.` is
// any number of them. The scanner asks here where the data ends, and the assembler what its codes
// are. Each function takes the text from just after the keyword, which must end in a newline and a
// NUL.

#ifndef M1_SYNTAX_CHARACTERS_H
#define M1_SYNTAX_CHARACTERS_H

#include "pdp1/fiodec.h"
#include "pdp1/word.h"
#include "syntax/tree.h"

enum { M1_CODES_IN_WORD = 3, M1_CODE_BITS = 6 };

typedef struct {
    // The source stands for keys of a Flexowriter: `~` is the overbar, and a tab or a newline that
    // cuts `flexo` short is a code like any other.
    bool takes_keystrokes;
    M1KeyCache cache;
} M1Flexowriter;

typedef struct {
    M1Word word;
    size_t length; // The bytes that it takes, with the blanks before it.
    M1RemarkKind remark;
    const char *culprit; // The character that the remark is about, or NULL for the whole.
} M1Characters;

// Reads the data of `char` or `flexo`.
M1Characters m1_characters_read(M1Flexowriter *keyboard, const M1Name *keyword, const char *text);

// Returns the place after a text's closing delimiter, or NULL if it has none before `limit`.
// With no limit, the text must end on its line.
const char *m1_characters_close_text(const char *text, const char *limit);

// Returns whether data is to be taken as lower case. That is so when both it and its keyword are in
// capitals, since the whole file was most likely typed so.
bool m1_characters_fold(const M1Name *keyword, const char *data, const char *end);

// Returns the key for the character at the cursor, and moves past it.
M1Key m1_characters_key(M1Flexowriter *keyboard, bool folds, const char **cursor);

#endif
