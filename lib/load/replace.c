// A slip such as `macro1 --listing b.txt a.mac` must not cost the user a source, yet running the
// same command twice must replace the first run's listing. Names do not tell the two apart, since a
// source may be called anything, so the old file is judged by what it holds.
//
// A source need not assemble, and an included one may be a single number with no title. So the
// question is turned round, and a file is kept unless it is one of these:
//
//   - one of our tapes, reports or pictures, which its first bytes show;
//   - earlier work of the very kind that is now to be written;
//   - prose or binary data, with no statement of Macro in it.
//
// A FIO-DEC tape is judged by its text, and gives way only to another tape like it.

#include "load/replace.h"

#include "asm/output.h"
#include "base/path.h"
#include "base/text.h"
#include "load/input.h"
#include "load/listed.h"
#include "pdp1/instructions.h"
#include "syntax/names.h"
#include "tape/source_tape.h"

#include <ctype.h>
#include <inttypes.h>
#include <strings.h>

// How each of our reports begins. A * stands for any text, a 9 for one digit, and a # for
// one or more.
static const char *const report_heads[] = {
    "range *words  use",          // a map of core
    "field #\nrange *words  use", // the same for several fields
    "*: # replaced, # new*",      // a map of patches
    "*: * tape of # frame*",      // macro1-tape info
    "999# 999999",                // a dump
    "999# 999999  *",             // a dump with instructions
    "*#us  # *",                  // a trace
    "*microseconds *share *",     // a profile
    "time,x,y,intensity*",        // points
    "TN:*",                       // coverage
    "SF:*",                       // coverage with no test name
};

// How a PNG, a GIF and a WAV begin. Unlike a source with such a title, each soon has a zero byte.
static const char *const signatures[] = {"\x89PNG", "GIF8", "RIFF"};

static const char page_head[] = "<!doctype html>";

static const char *next_line(const char *line) {
    line += strcspn(line, "\n");
    return line + (*line == '\n');
}

static bool line_matches(const char *line, const char *pattern) {
    for (; *pattern && *pattern != '*'; pattern++) {
        size_t digits = strspn(line, "0123456789");
        size_t length = *pattern == '#' ? digits : *pattern == '9' ? digits > 0 : *line == *pattern;
        if (!length) {
            return false;
        }
        line += length;
    }
    for (; *pattern && *line && *line != '\n'; line++) {
        if (line_matches(line, pattern + 1)) {
            return true;
        }
    }
    return (!*line || *line == '\n') && (!*pattern || !pattern[1]);
}

// Dependencies for make are one rule, and then an empty rule for each included file.
static bool is_make_rule(const char *text) {
    const char *line = next_line(text);
    while (*line == '\n' || (*line && line_matches(line, "*:"))) {
        line = next_line(line);
    }
    return !*line && line_matches(text, "*: *") && !strchr(text, '\t');
}

static bool is_operation(M1Names *names, const char *word, size_t length) {
    if (length > 2 && m1_instruction_named(word, length)) {
        return true;
    }
    const M1Name *name = m1_name_intern(names, word, length);
    return name->pseudo && name->fit == M1_FIT_WHOLE;
}

// Returns whether an instruction or pseudo-instruction stands where a statement could begin.
static bool has_statement(M1Arena *arena, const char *text) {
    M1Names names = {.arena = arena};
    for (; *text; text += *text != '\0') {
        text += strspn(text, " ");
        if (isalpha((unsigned char)*text) && is_operation(&names, text, strcspn(text, " \t\n"))) {
            return true;
        }
        text += strcspn(text, "\t\n,");
    }
    return false;
}

// Returns whether some line begins as only a source's would: with a tab, a comment, a tag or an
// assignment.
static bool has_source_line(const char *text) {
    for (const char *line = text; *line; line = next_line(line)) {
        const char *end = line;
        while (isalpha((unsigned char)*line) && isalnum((unsigned char)*end)) {
            end++;
        }
        if (end > line ? *end == ',' || *end == '=' : *line == '\t' || *line == '/') {
            return true;
        }
    }
    return false;
}

// Prose has no indentation, none of Macro's punctuation, and no numbers below its first line.
static bool is_prose(const char *text) {
    for (const char *line = text; *line; line = next_line(line)) {
        if (*line != '\n' && !isalpha((unsigned char)*line)) {
            return false;
        }
    }
    return !strpbrk(text, "\t,=/+(\\") && !strpbrk(next_line(text), "0123456789");
}

static bool is_binary(const char *text) {
    const char *end = text + strlen(text);
    size_t odd = 0;
    for (const char *at = text; at < end;) {
        uint32_t point = m1_text_next(&at, end);
        odd += point >= M1_TEXT_STRAY_BYTE || (point < ' ' && point != '\t' && point != '\n');
    }
    return odd * 4 > (size_t)(end - text);
}

// Cleaning drops NULs, so this gives the Latin letters of UTF-16 text too.
static const char *clean_text(M1Sources *sources, M1Bytes bytes) {
    return m1_source_add_text(sources, "", bytes)->text;
}

bool m1_replace_is_harmless(M1Arena *arena, M1Bytes sample) {
    if (m1_content_of(sample) == M1_CONTENT_OBJECT_TAPE) {
        return true;
    }
    const char *text = clean_text(&(M1Sources){.arena = arena}, sample);
    for (size_t i = 0; i < M1_COUNT(signatures); i++) {
        if (strncmp(text, signatures[i], strlen(signatures[i])) == 0 &&
            memchr(sample.data, 0, sample.size)) {
            return true;
        }
    }
    if (strncasecmp(text, page_head, strlen(page_head)) == 0) {
        return true;
    }
    bool has_head = m1_listed_is_listing(m1_bytes_of(text));
    for (size_t i = 0; i < M1_COUNT(report_heads); i++) {
        has_head = has_head || line_matches(text, report_heads[i]);
    }
    // A title may look like the head of a report, so the lines below it count too.
    return has_head && !has_source_line(next_line(text));
}

static M1Bytes text_of_tape(M1Diagnostics *quiet, M1Bytes frames, M1TextForm form) {
    M1Buffer text = {.arena = quiet->sources->arena};
    m1_source_tape_read(&text, m1_source_add_tape(quiet->sources, "", frames), form, quiet);
    return m1_buffer_bytes(&text);
}

static bool are_equal(M1Bytes a, M1Bytes b) {
    return a.size == b.size && (!a.size || memcmp(a.data, b.data, a.size) == 0);
}

// Writes the comment that vouches for a text whose title is followed by `body`.
static void write_seal(M1Buffer *out, const char *text, const char *body) {
    uint64_t sum = m1_map_extend_text(0, text, (size_t)(next_line(text) - text));
    sum = m1_map_extend_text(sum, body, strlen(body));
    m1_buffer_printf(out,
                     "/ checksum %010" PRIu32 ", by which macro1-dis knows its unedited work\n",
                     m1_map_hash(sum));
}

M1Bytes m1_replace_seal(M1Arena *arena, M1Bytes disassembly) {
    const char *text = m1_arena_string(arena, (const char *)disassembly.data, disassembly.size);
    const char *body = next_line(text);
    M1Buffer out = {.arena = arena};
    m1_buffer_append(&out, text, (size_t)(body - text));
    write_seal(&out, text, body);
    m1_buffer_text(&out, body);
    return m1_buffer_bytes(&out);
}

static bool is_sealed(M1Arena *arena, const char *text) {
    M1Buffer seal = {.arena = arena};
    write_seal(&seal, text, next_line(next_line(text)));
    return strncmp(next_line(text), seal.items, seal.count) == 0;
}

// The table grows from release to release, and one dialect has only part of it.
static bool lists_only_permanent_symbols(M1Arena *arena, const char *text) {
    M1Buffer table = {.arena = arena};
    m1_output_permanent_symbols(&table, NULL);
    for (const char *row = m1_buffer_string(&table); *row; row = next_line(row)) {
        text = strncmp(text, row, (size_t)(next_line(row) - row)) == 0 ? next_line(text) : text;
    }
    return !*text;
}

// A tape from a Flexowriter has a leader and a trailer of other lengths than ours.
static bool is_punched_as_we_would(M1Diagnostics *quiet, M1Bytes frames) {
    M1Buffer again = {.arena = quiet->sources->arena};
    m1_source_tape_write(&again, "", text_of_tape(quiet, frames, M1_TEXT_EXACT), M1_TEXT_EXACT,
                         quiet);
    return are_equal(frames, m1_buffer_bytes(&again));
}

static bool have_one_title(const char *a, const char *b) {
    a += strspn(a, " \t\n");
    b += strspn(b, " \t\n");
    return strncmp(a, b, strcspn(a, "\n") + 1) == 0;
}

// Some frames read as letters or digits. But typed text has no leader, and even one line of it has
// its end, or the punctuation of a tag or an assignment.
static bool may_be_punched(M1Bytes bytes, const char *text) {
    static const uint8_t leader[4];
    return (bytes.size > sizeof leader && memcmp(bytes.data, leader, sizeof leader) == 0) ||
           (!memchr(bytes.data, '\n', bytes.size) && !memchr(bytes.data, '\r', bytes.size) &&
            !strpbrk(text, ",="));
}

// The file that is there.
typedef struct {
    M1Bytes bytes;
    const char *text;
    bool is_tape;   // of FIO-DEC
    bool is_source; // It is named .mac, or holds a statement.
} OldFile;

static const char *source_on_tape(M1Diagnostics *quiet, M1Bytes frames) {
    return clean_text(quiet->sources, text_of_tape(quiet, frames, M1_TEXT_AS_SOURCE));
}

static bool is_earlier_work(M1Diagnostics *quiet, const OldFile *old, M1OutputKind kind,
                            M1Bytes fresh) {
    bool is_from_text = old->is_tape && is_punched_as_we_would(quiet, old->bytes);
    switch (kind) {
    case M1_OUTPUT_DISASSEMBLY:
        return !old->is_tape && is_sealed(quiet->sources->arena, old->text);
    case M1_OUTPUT_PERMANENT_SYMBOLS:
        return !old->is_tape && lists_only_permanent_symbols(quiet->sources->arena, old->text);
    case M1_OUTPUT_SOURCE_TEXT:
        return !old->is_tape && !old->is_source &&
               have_one_title(old->text, clean_text(quiet->sources, fresh));
    case M1_OUTPUT_SOURCE_TAPE:
        return is_from_text &&
               (!old->is_source || have_one_title(old->text, source_on_tape(quiet, fresh)));
    case M1_OUTPUT_PUNCH:
        return !old->is_source && (old->is_tape ? !is_from_text || is_prose(old->text)
                                                : may_be_punched(old->bytes, old->text));
    default:
        return false;
    }
}

const char *m1_replace_refusal(M1Arena *arena, const M1Input *old, M1OutputKind kind,
                               M1Bytes fresh) {
    M1Content content = m1_content_of(old->bytes);
    if (content == M1_CONTENT_BLANK || are_equal(old->bytes, fresh)) {
        return NULL;
    }
    M1Diagnostics quiet = {.sources = &(M1Sources){.arena = arena}};
    OldFile file = {.bytes = old->bytes, .is_tape = content == M1_CONTENT_SOURCE_TAPE};
    file.text =
        file.is_tape ? source_on_tape(&quiet, file.bytes) : clean_text(quiet.sources, file.bytes);
    file.is_source = m1_path_has_extension(old->name, ".mac") || has_statement(arena, file.text);
    if (is_make_rule(file.text) || is_earlier_work(&quiet, &file, kind, fresh)) {
        return NULL;
    }
    if (file.is_source) {
        return "it holds a Macro source";
    }
    // Comments in another encoding can make most of a source look like binary data.
    bool may_be_data =
        content == M1_CONTENT_BINARY || (content == M1_CONTENT_TEXT && !has_source_line(file.text));
    bool is_data = may_be_data && is_binary(file.text);
    bool is_note = !file.is_tape && is_prose(file.text);
    return is_data || is_note ? NULL : "it holds text that may be a Macro source";
}
