// Diagnostics go to every file of an open program, whether or not that file is open itself. A file
// may be in several programs; if it is open, its own has the last word. The editor is sent only
// what has changed, and the diagnostics of the file that it has just edited.

#include "server.h"

enum { SEVERITY_ERROR = 1, SEVERITY_WARNING = 2 };

static json_t *diagnostic(const M1Problem *problem, M1Range range, const char *text,
                          json_t *related) {
    return json_pack("{s:o, s:i, s:s, s:s, s:s, s:o}", "range", m1_lsp_range(range), "severity",
                     problem->report->is_error ? SEVERITY_ERROR : SEVERITY_WARNING, "code",
                     m1_diag_kind(problem->report->id)->name, "source", "macro1", "message", text,
                     "relatedInformation", related);
}

// Returns false for a message that has no place in a file.
static bool relate(M1Server *server, json_t *related, M1Message message) {
    json_t *location = m1_lsp_location(server, message.range);
    return location && json_array_append_new(related, json_pack("{s:o, s:s}", "location", location,
                                                                "message", message.text)) == 0;
}

// A note becomes a related place. It goes into the message if it has no place, or if the editor
// would not show it.
static json_t *diagnostic_of(M1Server *server, const M1Problem *problem, M1Range range) {
    bool shows_places = json_is_true(
        m1_server_capability(server, "textDocument.publishDiagnostics.relatedInformation"));
    M1Buffer text = {.arena = &server->cli.arena};
    json_t *related = json_array();
    m1_buffer_text(&text, problem->message.text);
    for (size_t i = 0; i < problem->notes.count; i++) {
        if (!relate(server, related, problem->notes.items[i]) || !shows_places) {
            m1_buffer_printf(&text, "\n%s", problem->notes.items[i].text);
        }
    }
    return diagnostic(problem, range, m1_buffer_string(&text), related);
}

// A fault that lies in another file would go unseen. So it is also shown at the call that led to
// it, or else, if it is an error, at the #include. Each such line shows its first.
static void echo(M1Server *server, M1Query *query, const M1Problem *problem, json_t *reports,
                 M1Map *echoed) {
    const M1Diagnostic *report = problem->report;
    const M1Frame *chain = report->frame || !report->is_error ? report->frame : report->inclusion;
    M1Span cause = m1_diag_outermost(report->span, chain);
    M1Range range = m1_query_range(query, cause);
    if (range.file == problem->message.range.file && report->is_error) {
        cause = m1_diag_outermost(cause, report->inclusion);
        range = m1_query_range(query, cause);
    }
    const char *uri = m1_document_uri_of(server, range.file);
    if (!uri || range.file == problem->message.range.file ||
        (*m1_map_at(echoed, &server->cli.arena, cause.start))++) {
        return;
    }
    json_t *related = json_array();
    relate(server, related, problem->message);
    const char *text = m1_buffer_format(
        &server->cli.arena, "in %s: %s",
        report->frame && cause.start == m1_diag_outermost(report->span, report->frame).start
            ? "the macro"
            : "the included file",
        problem->message.text);
    json_array_append_new(json_object_get(reports, uri), diagnostic(problem, range, text, related));
}

static json_t *reports_of(M1Server *server, M1Analysis *analysis) {
    json_t *reports = json_object();
    for (size_t i = 0; i < analysis->sources.files.count; i++) {
        const char *uri = m1_document_uri_of(server, analysis->sources.files.items[i]);
        if (uri) {
            json_object_set_new(reports, uri, json_array());
        }
    }
    M1Problems problems = m1_query_problems(&analysis->query);
    M1Map echoed = {0};
    M1_EACH (M1Problem, each, problems) {
        const char *uri = m1_document_uri_of(server, each->message.range.file);
        if (uri) {
            json_array_append_new(json_object_get(reports, uri),
                                  diagnostic_of(server, each, each->message.range));
            echo(server, &analysis->query, each, reports, &echoed);
            continue;
        }
        // A fault in an option or a tape stands at the top of each open file.
        for (const M1Document *open = server->documents; open; open = open->next) {
            json_array_append_new(json_object_get(reports, open->uri),
                                  diagnostic_of(server, each, (M1Range){0}));
        }
    }
    return reports;
}

static bool is_in_same_program(const M1Document *a, const M1Document *b) {
    return a->is_placed && b->is_placed && a->project_line == b->project_line &&
           strcmp(a->root, b->root) == 0;
}

static void set_reports(M1Document *document, json_t *reports) {
    json_incref(reports);
    json_decref(document->reports);
    document->reports = reports;
    document->is_stale = false;
}

// The other open files of the program share the result. One that stood alone has just been
// included.
static void judge(M1Server *server, M1Document *document) {
    json_t *earlier = json_incref(document->reports);
    json_t *reports = reports_of(server, m1_analyse(server, document, false));
    set_reports(document, reports);
    for (M1Document *other = server->documents; other; other = other->next) {
        if (!json_object_get(reports, other->uri)) {
            continue;
        }
        bool stood_alone = !other->root || strcmp(other->root, other->path) == 0;
        if (is_in_same_program(document, other)) {
            set_reports(other, reports);
        } else if (stood_alone && earlier && !json_object_get(earlier, other->uri)) {
            other->is_placed = false;
            other->is_stale = true;
        }
    }
    json_decref(earlier);
    json_decref(reports);
}

static void send_diagnostics(M1Server *server, const char *uri, json_t *diagnostics) {
    M1Document *document = m1_document_named(server, uri);
    json_t *sent = json_object_get(server->published, uri);
    bool is_news = sent ? !json_equal(sent, diagnostics) : json_array_size(diagnostics) > 0;
    if (is_news || (document && document->is_awaited)) {
        m1_wire_send(json_pack("{s:s, s:{s:s, s:o*, s:O}}", "method",
                               "textDocument/publishDiagnostics", "params", "uri", uri, "version",
                               document ? json_integer(document->version) : NULL, "diagnostics",
                               diagnostics));
    }
    if (document) {
        document->is_awaited = false;
    }
}

// Returns the diagnostics that the editor should have, for every URI that may need sending.
static json_t *gather_reports(const M1Server *server) {
    json_t *all = json_object();
    for (const M1Document *each = server->documents; each; each = each->next) {
        json_object_update_missing(all, each->reports);
        json_object_set(all, each->uri, json_object_get(each->reports, each->uri));
    }
    const char *uri = NULL;
    json_t *sent = NULL;
    json_object_foreach (server->published, uri, sent) {
        if (!json_object_get(all, uri) && json_array_size(sent)) {
            json_object_set_new(all, uri, json_array());
        }
    }
    return all;
}

void m1_publish(M1Server *server) {
    bool affects_others = false;
    for (M1Document *each = server->documents; each; each = each->next) {
        affects_others |= each->is_stale && !each->is_awaited;
    }
    for (M1Document *each = server->documents; each;) {
        if (each->is_stale) {
            judge(server, each);
            each = server->documents; // That may have made an earlier one stale.
        } else {
            each = each->next;
        }
    }
    json_t *all = gather_reports(server);
    const char *uri = NULL;
    json_t *diagnostics = NULL;
    json_object_foreach (all, uri, diagnostics) {
        send_diagnostics(server, uri, diagnostics);
    }
    json_decref(server->published);
    server->published = all;
    // An edit in one file moves the addresses in the next, which the editor cannot know.
    if (affects_others &&
        json_is_true(m1_server_capability(server, "workspace.inlayHint.refreshSupport"))) {
        m1_server_ask(server, "workspace/inlayHint/refresh", NULL);
    }
}

static const char *title_of(M1Arena *arena, const M1Fix *fix) {
    M1Buffer text = {.arena = arena};
    m1_render_text(&text, fix->text);
    return strcmp(fix->text, "\t") == 0 ? "Write a tab"
           : strcmp(fix->text, " ") == 0
               ? "Write a space"
               : m1_buffer_format(arena, "Write '%s'", m1_buffer_string(&text));
}

// The cursor need only be on a diagnostic's line.
json_t *m1_answer_fixes(M1Question *question) {
    M1Server *server = question->server;
    json_t *actions = json_array();
    M1Problems problems = m1_query_problems(question->query);
    M1_EACH (M1Problem, each, problems) {
        M1Range range = each->message.range;
        bool is_here = range.file == question->analysis->file &&
                       range.start.line <= question->last_line &&
                       range.end.line >= question->first_line;
        for (size_t i = 0; is_here && i < each->report->fixes.count; i++) {
            const M1Fix *fix = &each->report->fixes.items[i];
            json_array_append_new(
                actions,
                json_pack("{s:s, s:s, s:[o], s:b, s:o}", "title", title_of(&server->cli.arena, fix),
                          "kind", "quickfix", "diagnostics", diagnostic_of(server, each, range),
                          "isPreferred", i == 0, "edit", m1_lsp_edit(question, fix, 1)));
        }
    }
    return actions;
}
