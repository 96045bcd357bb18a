// Each request about a document is one question to lib/query, whose answer is put into the
// protocol's JSON here. The numbers for kinds of things are the protocol's.

#include "server.h"

#include "base/text.h"

static json_t *position(M1Position at) {
    return json_pack("{s:i, s:i}", "line", at.line, "character", at.column);
}

json_t *m1_lsp_range(M1Range range) {
    return json_pack("{s:o, s:o}", "start", position(range.start), "end", position(range.end));
}

json_t *m1_lsp_location(M1Server *server, M1Range range) {
    const char *uri = m1_document_uri_of(server, range.file);
    return uri ? json_pack("{s:s, s:o}", "uri", uri, "range", m1_lsp_range(range)) : NULL;
}

static json_t *range_of(const M1Question *question, M1Span span) {
    return m1_lsp_range(m1_query_range(question->query, span));
}

static json_t *location_of(const M1Question *question, M1Span span) {
    return m1_lsp_location(question->server, m1_query_range(question->query, span));
}

json_t *m1_lsp_edit(M1Question *question, const M1Fix *edits, size_t count) {
    json_t *changes = json_object();
    for (size_t i = 0; i < count; i++) {
        M1Range range = m1_query_range(question->query, edits[i].span);
        const char *uri = m1_document_uri_of(question->server, range.file);
        if (uri && !json_object_get(changes, uri)) {
            json_object_set_new(changes, uri, json_array());
        }
        json_array_append_new(
            json_object_get(changes, uri),
            json_pack("{s:o, s:s}", "range", m1_lsp_range(range), "newText", edits[i].text));
    }
    return json_pack("{s:o}", "changes", changes);
}

// In Markdown the text is a block of code, so that a comment in it stays text. None of its lines
// begins with a backquote.
json_t *m1_answer_hover(M1Question *question) {
    M1Hover hover = m1_query_hover(question->query, question->offset);
    if (!hover.text) {
        return NULL;
    }
    const char *format = json_string_value(json_array_get(
        m1_server_capability(question->server, "textDocument.hover.contentFormat"), 0));
    bool is_markdown = format && strcmp(format, "markdown") == 0;
    return json_pack("{s:{s:s, s:o}, s:o}", "contents", "kind",
                     is_markdown ? "markdown" : "plaintext", "value",
                     json_sprintf(is_markdown ? "```text\n%s\n```" : "%s", hover.text), "range",
                     range_of(question, hover.span));
}

// Definitions and uses

static const M1Mention *name_asked_about(const M1Question *question) {
    return m1_query_name_at(question->query, question->offset);
}

static json_t *locations_of(const M1Question *question, M1NameUses uses, bool wants_definitions) {
    json_t *locations = json_array();
    M1_EACH (M1NameUse, use, uses) {
        if (wants_definitions || !use->mention->defines) {
            json_array_append_new(locations, location_of(question, use->span));
        }
    }
    return locations;
}

json_t *m1_answer_definition(M1Question *question) {
    return locations_of(question, m1_query_definitions(question->query, question->offset), true);
}

json_t *m1_answer_references(M1Question *question) {
    const json_t *context = json_object_get(question->params, "context");
    return locations_of(question, m1_query_uses(question->query, name_asked_about(question)),
                        !json_is_false(json_object_get(context, "includeDeclaration")));
}

json_t *m1_answer_highlights(M1Question *question) {
    enum { READ = 2, WRITE = 3 };
    M1NameUses uses = m1_query_uses(question->query, name_asked_about(question));
    json_t *highlights = json_array();
    M1_EACH (M1NameUse, use, uses) {
        if (m1_query_is_in(question->analysis->file, use->span)) {
            json_array_append_new(highlights,
                                  json_pack("{s:o, s:i}", "range", range_of(question, use->span),
                                            "kind", use->mention->defines ? WRITE : READ));
        }
    }
    return highlights;
}

// Renaming

json_t *m1_answer_prepare_rename(M1Question *question) {
    const M1Mention *name = name_asked_about(question);
    const char *obstacle = m1_query_rename_obstacle(question->query, name);
    return obstacle ? m1_server_refuse(question->server, M1_LSP_REQUEST_FAILED, obstacle)
                    : json_pack("{s:o, s:s}", "range", range_of(question, name->span),
                                "placeholder", m1_query_short_name(question->query, name));
}

json_t *m1_answer_rename(M1Question *question) {
    const char *new_name = json_string_value(json_object_get(question->params, "newName"));
    if (!new_name) {
        return m1_server_refuse(question->server, M1_LSP_INVALID_PARAMS,
                                "the request has no new name");
    }
    M1Renaming renaming = m1_query_rename(question->query, &question->analysis->request,
                                          name_asked_about(question), new_name);
    if (!renaming.refusal) {
        renaming.refusal =
            m1_harm_to_other_programs(question->server, question->analysis, &renaming);
    }
    return renaming.refusal
               ? m1_server_refuse(question->server, M1_LSP_REQUEST_FAILED, renaming.refusal)
               : m1_lsp_edit(question, renaming.edits.items, renaming.edits.count);
}

// Completion and the outline

static const struct {
    int completion, symbol;
} item_kinds[] = {
    [M1_NAME_TAG] = {3, 12},          // Function
    [M1_NAME_VARIABLE] = {6, 13},     // Variable
    [M1_NAME_ASSIGNED] = {21, 14},    // Constant
    [M1_NAME_MACRO] = {2, 6},         // Method
    [M1_NAME_DUMMY] = {25, 26},       // TypeParameter
    [M1_NAME_INSTRUCTION] = {24, 25}, // Operator
    [M1_NAME_KEYWORD] = {14, 20},     // Keyword
};

// What has been typed is ASCII, so it has as many columns as bytes.
json_t *m1_answer_completion(M1Question *question) {
    M1Completions found = m1_query_completions(question->query, question->offset);
    M1Position cursor = question->position;
    uint32_t typed = found.typed < cursor.column ? found.typed : cursor.column;
    json_t *range = m1_lsp_range((M1Range){NULL, {cursor.line, cursor.column - typed}, cursor});
    json_t *items = json_array();
    M1_EACH (M1NameItem, item, found.items) {
        json_array_append_new(items, json_pack("{s:s, s:i, s:s, s:{s:O, s:s}}", "label", item->name,
                                               "kind", item_kinds[item->kind].completion, "detail",
                                               item->detail, "textEdit", "range", range, "newText",
                                               item->name));
    }
    json_decref(range);
    return json_pack("{s:b, s:o}", "isIncomplete", found.is_cut_short, "items", items);
}

// An editor that knows no nesting gets a flat list in the protocol's older form.
json_t *m1_answer_outline(M1Question *question) {
    bool nests = json_is_true(m1_server_capability(
        question->server, "textDocument.documentSymbol.hierarchicalDocumentSymbolSupport"));
    M1NameItems items = m1_query_outline(question->query, question->analysis->file);
    json_t *outline = json_array();
    json_t *children = NULL;
    M1_EACH (M1NameItem, item, items) {
        json_t *symbol =
            json_pack("{s:s, s:i}", "name", item->name, "kind", item_kinds[item->kind].symbol);
        json_array_append_new(nests && item->is_inner ? children : outline, symbol);
        if (!nests) {
            json_object_set_new(symbol, "location", location_of(question, item->span));
            continue;
        }
        json_object_set_new(symbol, "detail", json_string(item->detail));
        json_object_set_new(symbol, "range", range_of(question, item->whole));
        json_object_set_new(symbol, "selectionRange", range_of(question, item->span));
        if (!item->is_inner) {
            json_object_set_new(symbol, "children", children = json_array());
        }
    }
    return outline;
}

// Colours and hints

// Only the protocol's own names are used, so that any theme has colours for them. The legend may
// hold one twice.
static const char *const token_types[M1_COLOURS] = {
    [M1_COLOUR_TITLE] = "namespace",     [M1_COLOUR_COMMENT] = "comment",
    [M1_COLOUR_KEYWORD] = "keyword",     [M1_COLOUR_DIRECTIVE] = "keyword",
    [M1_COLOUR_NUMBER] = "number",       [M1_COLOUR_CHARACTERS] = "string",
    [M1_COLOUR_INSTRUCTION] = "type",    [M1_COLOUR_MACRO] = "macro",
    [M1_COLOUR_DEFINITION] = "function", [M1_COLOUR_SYMBOL] = "variable",
    [M1_COLOUR_DUMMY] = "parameter",
};

json_t *m1_lsp_token_legend(void) {
    json_t *types = json_array();
    for (size_t i = 0; i < M1_COLOURS; i++) {
        json_array_append_new(types, json_string(token_types[i]));
    }
    return json_pack("{s:o, s:[]}", "tokenTypes", types, "tokenModifiers");
}

// Each token is five numbers, and its place is given from that of the one before.
json_t *m1_answer_tokens(M1Question *question) {
    M1Stretches stretches = m1_query_colours(question->query, question->analysis->file);
    json_t *data = json_array();
    M1Stretch last = {0};
    for (size_t i = 0; i < stretches.count; i++) {
        M1Stretch next = stretches.items[i];
        uint32_t numbers[] = {next.line - last.line,
                              next.column - (next.line == last.line ? last.column : 0),
                              next.end_column - next.column, next.colour, 0};
        for (size_t k = 0; k < M1_COUNT(numbers); k++) {
            json_array_append_new(data, json_integer(numbers[k]));
        }
        last = next;
    }
    return json_pack("{s:o}", "data", data);
}

static const char *hint_of(M1Arena *arena, const M1LineWords *line) {
    M1Buffer text = {.arena = arena};
    m1_buffer_octal(&text, line->address, 4);
    if (line->count == 1 && line->has_word) {
        m1_buffer_printf(&text, " %06o", line->word);
    } else {
        m1_buffer_printf(&text, " %u word%s", line->count, m1_text_plural(line->count));
    }
    if (line->microseconds) {
        m1_buffer_printf(&text, " %u us", line->microseconds);
    }
    return m1_buffer_string(&text);
}

json_t *m1_answer_hints(M1Question *question) {
    M1FileWords words = m1_query_words(question->query, question->analysis->file);
    json_t *hints = json_array();
    M1_EACH (M1LineWords, line, words) {
        if (line->line >= question->first_line && line->line <= question->last_line) {
            json_array_append_new(
                hints, json_pack("{s:o, s:s, s:b}", "position",
                                 position(m1_query_range(question->query, line->text).end), "label",
                                 hint_of(&question->server->cli.arena, line), "paddingLeft", true));
        }
    }
    return hints;
}
