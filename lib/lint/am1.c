// am1 is another assembler for the PDP-1. Its sources look like Macro, but go through C's
// preprocessor, and a space in them ors. Given to us, one makes up to a hundred errors, none of
// which says what is wrong. So they are all replaced by one that names the language.
//
// That is a guess, so it is made only of a file that has errors. It takes enough signs of am1 that
// a Macro source with a habit or two from C is not taken for one.

#include "lint/checks.h"

#include <ctype.h>

typedef enum {
    SIGN_STATEMENT, // `endloc`, `bank 1`, `var a`, `ascii "a"`, or `pause` in place of `start`
    SIGN_NAME,      // `#include <memory.ah>`, or a file named .ah or .am1
    SIGN_KEYWORD,   // `table 10`, which could also be a macro that is missing
    SIGN_LOCAL,     // `jmp %a`
    SIGN_DEFINE,    // `#define`
    SIGN_COMMENT,   // `//`
    SIGN_CONSTANT,  // `lac [5`
    SIGNS,
} Sign;

static const unsigned weights[SIGNS] = {3, 3, 2, 2, 1, 1, 1};
enum { ENOUGH_WEIGHT = 3 };

static bool ends_with(const char *name, const char *ending) {
    size_t length = strlen(name);
    return length >= strlen(ending) && strcmp(name + length - strlen(ending), ending) == 0;
}

static bool is_undefined_keyword(M1Lint *lint, const char *word, const char *keywords) {
    size_t length = m1_lint_name_length(word);
    if (!m1_lint_is_among(word, keywords) || !isspace((uint8_t)word[length])) {
        return false;
    }
    M1Meaning meaning = lint->host.meaning_of_text(lint->host.context, word, length);
    return !meaning.is_operation && !meaning.value.traits;
}

// Returns the set of the signs on a line.
static unsigned signs_on(M1Lint *lint, const char *line) {
    const char *word = m1_lint_first_statement(line);
    const char *operand = word + m1_lint_name_length(word);
    operand += strspn(operand, " ");
    operand += strncmp(operand, "i ", 2) == 0 ? 2 : 0;
    const char *slash = word + strcspn(word, "/\n");
    const char *name_end = *word == '#' ? word + 1 + strcspn(word + 1, ">\t\n") : word;
    name_end -= name_end > word && name_end[-1] == '"';
    bool has[SIGNS] = {
        [SIGN_STATEMENT] =
            is_undefined_keyword(lint, word, " bank endloc addlocal ") ||
            (is_undefined_keyword(lint, word, " var ") && isalpha((uint8_t)*operand)) ||
            (is_undefined_keyword(lint, word, " ascii ") && *operand == '"') ||
            (is_undefined_keyword(lint, word, " pause ") && !operand[strspn(operand, " \t\n")]),
        [SIGN_NAME] = name_end - word > 3 && strncmp(name_end - 3, ".ah", 3) == 0,
        [SIGN_KEYWORD] = is_undefined_keyword(lint, word, " table pause local "),
        [SIGN_LOCAL] = operand > word && operand[0] == '%' && isalpha((uint8_t)operand[1]),
        [SIGN_DEFINE] = strncmp(word, "#define", strlen("#define")) == 0,
        [SIGN_COMMENT] = slash[0] == '/' && slash[1] == '/',
        [SIGN_CONSTANT] = operand > word && operand[0] == '[',
    };
    unsigned signs = 0;
    for (unsigned sign = 0; sign < SIGNS; sign++) {
        signs |= (unsigned)has[sign] << sign;
    }
    return signs;
}

static bool looks_like_am1(M1Lint *lint, const M1File *file) {
    unsigned signs = (unsigned)(ends_with(file->name, ".ah") || ends_with(file->name, ".am1"))
                     << SIGN_NAME;
    const char *end = file->text + file->size;
    for (const char *line = file->text; line < end; line += strcspn(line, "\n") + 1) {
        signs |= signs_on(lint, line);
    }
    unsigned weight = 0;
    for (unsigned sign = 0; sign < SIGNS; sign++) {
        weight += (signs >> sign & 1) * weights[sign];
    }
    return weight >= ENOUGH_WEIGHT;
}

// Returns the file of the first error, or NULL.
static const M1File *first_faulty_file(M1Diagnostics *diags) {
    for (size_t i = 0; i < diags->kept.count; i++) {
        if (!m1_diag_kind(diags->kept.items[i]->id)->is_warning) {
            const M1File *file = m1_source_place(diags->sources, diags->kept.items[i]->span).file;
            return file && !file->is_tape ? file : NULL;
        }
    }
    return NULL;
}

// A small source for am1 may be sound Macro too, and still mean other words.
static void warn_of_names(M1Lint *lint, const M1Assembly *assembly) {
    for (size_t i = 0; i < assembly->file_count; i++) {
        if (ends_with(assembly->files[i]->name, ".am1")) {
            m1_diag_report(lint->diags, M1_W_AM1_NAME, m1_source_span(assembly->files[i], 0, 0),
                           "this file is named for the assembler am1, but is assembled as Macro\n"
                           "a space ors in am1 and adds here; if the file is Macro, rename it");
        }
    }
}

bool m1_lint_refuse_am1(M1Lint *lint, const M1Assembly *assembly) {
    const M1File *faulty = first_faulty_file(lint->diags);
    if (!faulty || !looks_like_am1(lint, faulty)) {
        warn_of_names(lint, assembly);
        return false;
    }
    m1_diag_clear(lint->diags);
    m1_diag_report(lint->diags, M1_E_AM1_SOURCE, m1_source_span(faulty, 0, 0),
                   "this is a source for the assembler am1, whose language is not Macro\n"
                   "assemble it with am1, whose tapes our other tools take; macro1-language(5) has "
                   "our includes, conditions and local names");
    return true;
}
