// The kinds of argument that several verbs take, and how a verb speaks.

#include "script/command.h"

#include "base/text.h"
#include "pdp1/fiodec.h"
#include "script/duration.h"

void m1_script_fail(M1Script *script, const M1ScriptCommand *command, M1DiagId id) {
    if (!script->scope.has_failed) {
        m1_diag_report(script->session->diags, id, command->span, "%s",
                       m1_buffer_string(&script->text));
    }
    script->scope.has_failed = true;
}

void m1_script_print(M1Script *script) {
    const M1Host *host = &script->session->host;
    if (!script->scope.has_failed) {
        host->write(host->context, M1_STREAM_PRINTED, m1_buffer_bytes(&script->text));
    }
    script->text.count = 0;
}

M1Bytes m1_script_read_text(M1Script *script, M1Line *line) {
    M1Buffer text = {.arena = script->text.arena};
    if (line->next.kind == M1_TOKEN_STRING) {
        M1Token string = m1_line_take(line);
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
                            is_time ? M1_LONGEST_DURATION : M1_MOST_STEPS);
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
