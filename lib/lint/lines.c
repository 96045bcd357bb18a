// The parser has made nothing useful of a line that is written for another assembler, so the checks
// that look for such lines read their text. These functions find the words in it. What they find
// only ever chooses a message.

#include "base/text.h"
#include "lint/checks.h"

#include <ctype.h>

// No list has a longer word, and a huge name is not read to its end.
enum { LONGEST_WORD = 12, LONGEST_NAME = 400 };

size_t m1_lint_name_length(const char *text) {
    size_t length = 0;
    while (length < LONGEST_NAME && m1_text_is_in_name(text[length])) {
        length++;
    }
    return length;
}

bool m1_lint_is_among(const char *text, const char *names) {
    size_t length = m1_lint_name_length(text);
    char word[LONGEST_WORD + 3] = " ";
    for (size_t i = 0; i < length && i < LONGEST_WORD; i++) {
        word[i + 1] = (char)tolower((uint8_t)text[i]);
        word[i + 2] = ' ';
    }
    return length && length <= LONGEST_WORD && strstr(names, word);
}

const char *m1_lint_first_statement(const char *line) {
    const char *at = line + strspn(line, " \t");
    size_t length = m1_lint_name_length(at);
    return length && at[length] == ',' ? at + length + 1 + strspn(at + length + 1, " \t") : at;
}
