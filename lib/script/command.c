// What all verbs share: how they print and fail, and the kinds of argument that they take. An
// argument is checked as early as it can be, so that a script's slips are told before it runs.

#include "script/command.h"

#include "base/text.h"
#include "pdp1/fiodec.h"
#include "session/duration.h"

#include <inttypes.h>
#include <stdlib.h>

void m1_script_fail(M1Script *script, const M1ScriptCommand *command) {
    m1_value_fail(&script->scope, M1_E_EXPECTATION, command->span, "%s",
                  m1_buffer_string(&script->text));
}

void m1_script_print(M1Script *script) {
    const M1Host *host = &script->session->host;
    if (!script->scope.has_failed) {
        host->write(host->context, M1_STREAM_PRINTED, m1_buffer_bytes(&script->text));
    }
    script->text.count = 0;
}

void m1_script_say_source(M1Script *script, M1Span span) {
    m1_text_show(&script->text, m1_source_text(script->session->program->sources, span),
                 span.length);
}

M1Bytes m1_script_read_text(M1Script *script, M1Line *line) {
    M1Buffer text = {.arena = script->text.arena};
    if (line->next.kind == M1_TOKEN_STRING) {
        M1LineToken string = m1_line_take(line);
        m1_session_unescape(&text, string.text + 1, string.length - 2);
    } else {
        m1_line_lacks(line, "text in double quotes");
    }
    m1_buffer_string(&text);
    return m1_buffer_bytes(&text);
}

M1Bytes m1_script_read_typed(M1Script *script, M1Line *line) {
    M1Span span = m1_line_span(line, line->next);
    M1Bytes text = m1_script_read_text(script, line);
    M1Bytes odd = m1_session_untypable(text);
    if (odd.size) {
        m1_line_fail(line, span, "the typewriter has no key for '%.*s'", (int)odd.size,
                     (const char *)odd.data);
    } else if (!text.size) {
        m1_line_fail(line, span, "this text is empty");
    }
    // A stand-in such as * becomes the character that its key prints.
    M1Buffer printed = {.arena = script->text.arena};
    const char *end = (const char *)text.data + text.size;
    for (const char *next = (const char *)text.data; next < end;) {
        M1Key key = m1_fiodec_key(m1_text_next(&next, end));
        m1_buffer_text(&printed, m1_fiodec_glyph(key.code, key.shift == M1_CASE_UPPER));
    }
    return m1_buffer_bytes(&printed);
}

const char *m1_script_read_path(M1Script *script, M1Line *line, M1Span *span) {
    *span = m1_line_span(line, line->next);
    if (line->next.kind == M1_TOKEN_STRING) {
        return (const char *)m1_script_read_text(script, line).data;
    }
    if (line->next.kind == M1_TOKEN_END) {
        m1_line_lacks(line, "the name of a file");
    }
    M1LineToken word = m1_line_take_raw(line);
    *span = m1_line_span(line, word);
    return m1_arena_string(script->text.arena, word.text, word.length);
}

void m1_script_quote(M1Buffer *out, M1Bytes text) {
    static const char controls[] = "\n\t\b\"";
    m1_buffer_char(out, '"');
    for (size_t i = 0; i < text.size; i++) {
        const char *control = memchr(controls, text.data[i], sizeof controls - 1);
        m1_buffer_text(out, control ? "\\" : "");
        m1_buffer_char(out, control ? "ntb\""[control - controls] : text.data[i]);
    }
    m1_buffer_char(out, '"');
}

static M1Node *check_address(M1Script *script, M1Line *line, M1Node *node) {
    if (!line->has_failed && !node->varies) {
        m1_value_address(&script->scope, node);
    }
    if (script->scope.has_failed) {
        m1_line_abandon(line);
    }
    return node;
}

M1Node *m1_script_read_address(M1Script *script, M1Line *line) {
    return check_address(script, line, m1_value_parse(&script->scope, line, M1_KIND_WORD));
}

M1Node *m1_script_read_place(M1Script *script, M1Line *line) {
    M1Node *node = m1_value_parse(&script->scope, line, M1_KIND_WORD);
    return check_address(script, line, node->type == M1_NODE_CONTENT ? node->left : node);
}

uint64_t m1_script_amount(M1Script *script, const M1Node *node) {
    bool is_time = node->kind == M1_KIND_TIME;
    return m1_value_between(&script->scope, node, !is_time,
                            is_time ? M1_LONGEST_DURATION : M1_LARGEST_COUNT);
}

M1Node *m1_script_read_amount(M1Script *script, M1Line *line, M1Kind kind) {
    M1Node *node = m1_value_parse(&script->scope, line, kind);
    if (!line->has_failed && !node->varies) {
        m1_script_amount(script, node);
    }
    if (script->scope.has_failed) {
        m1_line_abandon(line);
    }
    return node;
}

void m1_script_read_limit(M1Script *script, M1Line *line, M1ScriptCommand *command) {
    if (m1_line_takes(line, "within")) {
        command->limit = m1_script_read_amount(script, line, M1_KIND_TIME);
    }
}

uint64_t m1_script_limit(M1Script *script, const M1ScriptCommand *command) {
    return command->limit ? m1_script_amount(script, command->limit) : M1_DEFAULT_WAIT;
}

bool m1_script_range(M1Script *script, const M1Node *first, const M1Node *last, uint32_t *low,
                     uint32_t *high) {
    *low = m1_value_address(&script->scope, first);
    *high = last ? (uint32_t)m1_value_between(&script->scope, last, *low, M1_ADDRESSES - 1) : *low;
    return !script->scope.has_failed;
}

// No value has a colon in it, so a colon shows that a line is meant.
bool m1_script_takes_line(M1Script *script, M1Line *line, const M1File **file, uint32_t *number) {
    enum { MOST_DIGITS = 9 };
    M1LineToken first = line->next;
    const char *name = NULL;
    if (first.kind == M1_TOKEN_STRING) {
        name = (const char *)m1_script_read_text(script, line).data;
    } else {
        size_t length = first.kind == M1_TOKEN_END ? 0 : strcspn(first.text, " \t\n#");
        while (length && first.text[length - 1] != ':') {
            length--;
        }
        if (!length) {
            return false;
        }
        name = m1_arena_string(script->text.arena, first.text, length - 1);
        m1_line_skip_to(line, first.text + length - 1);
    }
    M1Span name_span = m1_line_span_from(line, first);
    m1_line_need(line, ":");
    M1LineToken digits = line->next;
    *number = 0;
    if (digits.length <= MOST_DIGITS && strspn(digits.text, "0123456789") == digits.length) {
        *number = (uint32_t)strtoul(digits.text, NULL, 10);
    }
    if (!*number) {
        m1_line_lacks(line, "the number of a line");
    }
    m1_line_take(line);
    M1Buffer trouble = {.arena = script->text.arena};
    *file = line->has_failed ? NULL : m1_lines_file(script->session->program, name, &trouble);
    if (!*file) {
        m1_line_fail(line, name_span, "%s", m1_buffer_string(&trouble));
    }
    return true;
}

bool m1_script_takes_code_line(M1Script *script, M1Line *line, M1ScriptCommand *command) {
    M1Arena *arena = script->text.arena;
    M1LineToken first = line->next;
    const M1File *file = NULL;
    uint32_t number = 0;
    if (!m1_script_takes_line(script, line, &file, &number)) {
        return false;
    }
    if (file && !script->lines.count) {
        script->lines = m1_lines_gather(arena, script->session->program, NULL);
    }
    if (file && !m1_lines_find(arena, &script->lines, file, number, &command->addresses)) {
        m1_line_fail(line, m1_line_span_from(line, first),
                     "'%s' has no instruction on line %" PRIu32 " or after it", file->name, number);
    }
    return true;
}
