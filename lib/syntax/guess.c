// Each guess errs toward prose, which is what the references take the text for.

#include "syntax/guess.h"

#include "pdp1/instructions.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

typedef struct {
    const char *at, *end;
} Reader;

static bool sees(const Reader *reader, const char *set) {
    return reader->at < reader->end && strchr(set, *reader->at);
}

static size_t skip(Reader *reader, const char *set) {
    const char *first = reader->at;
    while (sees(reader, set)) {
        reader->at++;
    }
    return (size_t)(reader->at - first);
}

static Reader syllable(Reader *reader) {
    const char *first = reader->at;
    while (reader->at < reader->end && (uint8_t)*reader->at < 0x80 && isalnum(*reader->at)) {
        reader->at++;
    }
    return (Reader){first, reader->at};
}

static size_t length_of(Reader word) {
    return (size_t)(word.end - word.at);
}

static bool is_number(Reader word) {
    return skip(&word, "0123456789") && word.at == word.end;
}

static bool spells(Reader word, const char *name) {
    return strlen(name) == length_of(word) && strncasecmp(word.at, name, length_of(word)) == 0;
}

static bool is_permanent(Reader word) {
    for (size_t i = 0; length_of(word) && i < m1_instruction_count; i++) {
        if (m1_instructions[i].name[0] == (*word.at | 0x20) &&
            spells(word, m1_instructions[i].name)) {
            return true;
        }
    }
    return false;
}

static bool is_bare_pseudo(Reader word) {
    for (M1Pseudo pseudo = M1_PSEUDO_CONSTANTS; pseudo <= M1_PSEUDO_NOINPUT; pseudo++) {
        if (spells(word, m1_name_of_pseudo(pseudo))) {
            return true;
        }
    }
    return false;
}

static bool is_defined(const M1Names *names, Reader word) {
    const M1Name *name = m1_name_find(names, word.at, length_of(word));
    return is_number(word) || is_permanent(word) || (name && (name->is_symbol || name->is_macro));
}

static bool ends_statement(Reader reader) {
    bool spaced = skip(&reader, " ");
    return reader.at == reader.end || sees(&reader, "\t") || (spaced && sees(&reader, "/"));
}

// Reads an expression, and returns how many of its syllables mean nothing yet.
static unsigned count_unknown(const M1Names *names, Reader *reader) {
    unsigned unknown = 0;
    while (!ends_statement(*reader)) {
        bool skipped = skip(reader, " +-*&!.()[]\\~");
        Reader word = syllable(reader);
        if (!skipped && !length_of(word)) {
            break;
        }
        unknown += length_of(word) && !is_defined(names, word);
    }
    return unknown;
}

// Prose such as "and so on" has more unknown words than `most_unknown`.
static bool is_instruction(const M1Names *names, Reader reader, unsigned most_unknown) {
    Reader word = syllable(&reader);
    if (is_bare_pseudo(word)) {
        return ends_statement(reader);
    }
    return length_of(word) > 1 && is_permanent(word) && !isdigit(*word.at) &&
           count_unknown(names, &reader) <= most_unknown && ends_statement(reader);
}

static bool is_known_expression(const M1Names *names, Reader reader) {
    return !ends_statement(reader) && count_unknown(names, &reader) == 0 && ends_statement(reader);
}

// Reads a name and the character after it, or else nothing.
static bool takes_name(Reader *reader, const char *after) {
    Reader rest = *reader;
    Reader word = syllable(&rest);
    if (!length_of(word) || is_number(word) || skip(&rest, after) != 1) {
        return false;
    }
    *reader = rest;
    return true;
}

// Reads blanks, and returns whether a tab is among them.
static bool takes_tab(Reader *reader) {
    skip(reader, " ");
    return skip(reader, " \t");
}

// With no tab before it, "add test" is a title, and only `add` with a known operand is code.
static bool is_english(Reader reader) {
    static const char words[][5] = {"add", "and", "cal", "dip",  "div", "lap",
                                    "law", "mul", "sad", "skip", "spa", "sub"};
    Reader word = syllable(&reader);
    for (size_t i = 0; i < M1_COUNT(words); i++) {
        if (spells(word, words[i])) {
            return true;
        }
    }
    return false;
}

static bool is_origin(const M1Names *names, Reader reader) {
    Reader first = reader;
    unsigned unknown = count_unknown(names, &reader);
    if (reader.at == first.at || unknown > 1 || skip(&reader, "/") != 1) {
        return false;
    }
    if (ends_statement(reader)) {
        return true;
    }
    bool is_spaced = skip(&reader, " ");
    return is_instruction(names, reader, 1) ||
           (is_spaced && !unknown && is_known_expression(names, reader)) ||
           takes_name(&reader, ",");
}

bool m1_guess_title_is_code(const M1Names *names, const char *line, size_t length) {
    Reader reader = {line, line + length};
    bool has_tab = takes_tab(&reader);
    Reader statement = reader;
    if (takes_name(&reader, "=")) {
        return is_known_expression(names, reader);
    }
    bool has_tag = takes_name(&reader, ",");
    has_tab |= takes_tab(&reader);
    if (reader.at > line && is_instruction(names, reader, has_tab || !is_english(reader))) {
        return true;
    }
    return has_tag ? has_tab && is_known_expression(names, reader) : is_origin(names, statement);
}

bool m1_guess_title_may_be_code(const M1Names *names, const char *line, size_t length) {
    Reader reader = {line, line + length};
    bool is_set_off = takes_tab(&reader);
    if (takes_name(&reader, "=")) {
        return is_known_expression(names, reader);
    }
    if (takes_name(&reader, ",")) {
        skip(&reader, " \t");
        if (ends_statement(reader)) {
            return true;
        }
        is_set_off = true;
    }
    Reader rest = reader;
    Reader word = syllable(&rest);
    if (spells(word, "define") || spells(word, "dimension")) {
        skip(&rest, " \t");
        bool has_name = length_of(syllable(&rest));
        for (const char *gap = " "; !ends_statement(rest) && skip(&rest, gap); gap = ",") {
            skip(&rest, " ");
            if (length_of(syllable(&rest)) > M1_SHORT_NAME) {
                return false; // prose, and no dummy
            }
        }
        return has_name && (ends_statement(rest) || sees(&rest, "("));
    }
    if (spells(word, "repeat") || spells(word, "text")) {
        return is_set_off && skip(&rest, " ") && !isalpha((uint8_t)*rest.at);
    }
    return is_instruction(names, reader, 0) || (is_set_off && is_known_expression(names, reader));
}

const char *m1_guess_comment_tail(const char *comment, size_t length) {
    const char *tab = memchr(comment, '\t', length);
    if (!tab) {
        return NULL;
    }
    // A slash before a whole line of code puts it out of use, on purpose.
    Reader words = {comment, tab};
    skip(&words, "/ ");
    while (words.end > words.at && words.end[-1] == ' ') {
        words.end--;
    }
    if (words.at == words.end || words.end[-1] == ',' || words.end[-1] == '/') {
        return NULL;
    }
    Reader tail = {tab, comment + length};
    skip(&tail, "\t ");
    Reader word = syllable(&tail);
    return is_permanent(word) && !is_permanent(syllable(&words)) ? word.at : NULL;
}

bool m1_guess_tail_is_code(const M1Names *names, const char *tail, size_t length) {
    return is_instruction(names, (Reader){tail, tail + length}, 0);
}

const char *m1_guess_trailing_code(const M1Names *names, const char *text, size_t length) {
    const char *prose = NULL;
    for (const char *line = text; line < text + length; line += strcspn(line, "\n") + 1) {
        const char *first = line + strspn(line, " \t");
        if (*first == '/' || *first == '\n') {
            continue;
        }
        size_t size = strcspn(line, "\n");
        if (prose || m1_guess_title_is_code(names, line, size) ||
            m1_guess_title_may_be_code(names, line, size)) {
            return prose ? prose : first;
        }
        prose = first;
    }
    return NULL;
}
