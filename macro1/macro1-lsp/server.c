// The session: each message is checked, handed to its method, and answered if it is a request.
// Diagnostics are worked out when the editor has nothing more waiting, so that a burst of edits to
// a large program costs one assembly.

#include "server.h"

#include "base/text.h"
#include "uri.h"

enum { WHOLE_TEXT = 1, LOG_ERROR = 1 };

json_t *m1_server_refuse(M1Server *server, M1LspError code, const char *reason) {
    M1Buffer text = {.arena = &server->cli.arena};
    m1_text_show(&text, reason, strlen(reason));
    server->refusal = m1_buffer_string(&text);
    server->refusal_code = code;
    return NULL;
}

json_t *m1_server_capability(M1Server *server, const char *path) {
    json_t *found = server->capabilities;
    while (*path) {
        size_t length = strcspn(path, ".");
        found = json_object_get(found, m1_arena_string(&server->cli.arena, path, length));
        path += length + (path[length] == '.');
    }
    return found;
}

void m1_server_ask(M1Server *server, const char *method, json_t *params) {
    m1_wire_send(json_pack("{s:I, s:s, s:o*}", "id", (json_int_t)++server->requests, "method",
                           method, "params", params));
}

// The session's life

static void add_folder(M1Server *server, const json_t *uri) {
    if (json_is_string(uri)) {
        const char *path =
            m1_uri_to_path(&server->cli.arena, json_string_value(uri), M1_PATHS_HERE);
        json_array_append_new(server->folders, json_string_nocheck(path));
    }
}

static json_t *initialize(M1Server *server, json_t *params) {
    if (server->capabilities) {
        return m1_server_refuse(server, M1_LSP_INVALID_REQUEST,
                                "the server is initialized already");
    }
    server->capabilities = json_object();
    json_object_update(server->capabilities, json_object_get(params, "capabilities"));
    const json_t *folders = json_object_get(params, "workspaceFolders");
    for (size_t i = 0; i < json_array_size(folders); i++) {
        add_folder(server, json_object_get(json_array_get(folders, i), "uri"));
    }
    add_folder(server, json_array_size(folders) ? NULL : json_object_get(params, "rootUri"));

    json_t *offer =
        json_pack("{s:{s:b, s:i, s:b}, s:{s:[s]}, s:{s:b}, s:{s:[s]}, s:{s:o, s:b}}",
                  "textDocumentSync", "openClose", true, "change", WHOLE_TEXT, "save", true, //
                  "codeActionProvider", "codeActionKinds", "quickfix",                       //
                  "renameProvider", "prepareProvider", true,                                 //
                  "completionProvider", "triggerCharacters", "#",                            //
                  "semanticTokensProvider", "legend", m1_lsp_token_legend(), "full", true);
    static const char *const plain[] = {"hoverProvider",          "definitionProvider",
                                        "referencesProvider",     "documentHighlightProvider",
                                        "documentSymbolProvider", "inlayHintProvider"};
    for (size_t i = 0; i < M1_COUNT(plain); i++) {
        json_object_set_new(offer, plain[i], json_true());
    }
    return json_pack("{s:o, s:{s:s, s:s}}", "capabilities", offer, "serverInfo", "name",
                     server->cli.name, "version", M1_VERSION);
}

static json_t *watch_files(M1Server *server, json_t *params) {
    static const char method[] = "workspace/didChangeWatchedFiles";
    (void)params;
    if (json_is_true(
            m1_server_capability(server, "workspace.didChangeWatchedFiles.dynamicRegistration"))) {
        m1_server_ask(server, "client/registerCapability",
                      json_pack("{s:[{s:s, s:s, s:{s:[{s:s}, {s:s}]}}]}", "registrations", "id",
                                method, "method", method, "registerOptions", "watchers",
                                "globPattern", "**/*.mac", "globPattern", "**/macro1.project"));
    }
    return NULL;
}

static json_t *shut_down(M1Server *server, json_t *params) {
    (void)params;
    server->is_shut_down = true;
    return NULL;
}

// Documents

// When files come, go or are saved, any document may belong to another program than before.
static json_t *reconsider_all(M1Server *server, json_t *params) {
    (void)params;
    for (M1Document *each = server->documents; each; each = each->next) {
        each->is_placed = false;
        each->is_stale = true;
    }
    return NULL;
}

static M1Document *document_in(M1Server *server, json_t *params) {
    const char *uri = NULL;
    json_unpack(params, "{s:{s:s}}", "textDocument", "uri", &uri);
    M1Document *document = uri ? m1_document_named(server, uri) : NULL;
    if (!document) {
        m1_server_refuse(server, M1_LSP_INVALID_PARAMS,
                         "the message names no document that is open");
    }
    return document;
}

static void set_text(M1Server *server, M1Document *document, json_t *text, const json_t *params) {
    json_decref(document->text);
    document->text = json_incref(text);
    document->version =
        json_integer_value(json_object_get(json_object_get(params, "textDocument"), "version"));
    document->is_stale = document->is_awaited = true;
    for (M1Document *each = server->documents; each; each = each->next) {
        each->is_stale |= json_object_get(each->reports, document->uri) != NULL;
    }
}

static json_t *open_document(M1Server *server, json_t *params) {
    const char *uri = NULL;
    json_t *text = NULL;
    json_unpack(params, "{s:{s:s, s:o}}", "textDocument", "uri", &uri, "text", &text);
    if (!uri || !json_is_string(text)) {
        return m1_server_refuse(server, M1_LSP_INVALID_PARAMS, "a document needs a URI and a text");
    }
    set_text(server, m1_document_open(server, uri), text, params);
    return reconsider_all(server, params);
}

static json_t *change_document(M1Server *server, json_t *params) {
    M1Document *document = document_in(server, params);
    const json_t *changes = json_object_get(params, "contentChanges");
    const json_t *last = json_array_get(changes, json_array_size(changes) - 1);
    json_t *text = json_object_get(last, "text");
    if (!json_is_string(text) || json_is_object(json_object_get(last, "range"))) {
        return m1_server_refuse(server, M1_LSP_INVALID_PARAMS, "a change must give the whole text");
    }
    if (document) {
        set_text(server, document, text, params);
    }
    return NULL;
}

static json_t *close_document(M1Server *server, json_t *params) {
    M1Document *document = document_in(server, params);
    if (document) {
        m1_document_close(server, document);
    }
    return reconsider_all(server, params);
}

// Methods

// A row has one of the two functions. `answer` is for a request about a document.
typedef struct {
    const char *name;
    json_t *(*obey)(M1Server *server, json_t *params);
    json_t *(*answer)(M1Question *question);
    bool has_position;
} Method;

static const Method methods[] = {
    {"initialize", .obey = initialize},
    {"initialized", .obey = watch_files},
    {"shutdown", .obey = shut_down},
    {"workspace/didChangeWatchedFiles", .obey = reconsider_all},
    {"textDocument/didOpen", .obey = open_document},
    {"textDocument/didChange", .obey = change_document},
    {"textDocument/didSave", .obey = reconsider_all},
    {"textDocument/didClose", .obey = close_document},
    {"textDocument/hover", .answer = m1_answer_hover, true},
    {"textDocument/definition", .answer = m1_answer_definition, true},
    {"textDocument/references", .answer = m1_answer_references, true},
    {"textDocument/documentHighlight", .answer = m1_answer_highlights, true},
    {"textDocument/prepareRename", .answer = m1_answer_prepare_rename, true},
    {"textDocument/rename", .answer = m1_answer_rename, true},
    {"textDocument/completion", .answer = m1_answer_completion, true},
    {"textDocument/codeAction", .answer = m1_answer_fixes},
    {"textDocument/documentSymbol", .answer = m1_answer_outline},
    {"textDocument/semanticTokens/full", .answer = m1_answer_tokens},
    {"textDocument/inlayHint", .answer = m1_answer_hints},
};

static uint32_t within_32_bits(json_int_t number) {
    return number < 0 ? 0 : number < UINT32_MAX ? (uint32_t)number : UINT32_MAX;
}

static json_t *ask(M1Server *server, const Method *method, json_t *params) {
    m1_publish(server);
    json_int_t line = -1;
    json_int_t column = -1;
    json_unpack(params, "{s:{s:I, s:I}}", "position", "line", &line, "character", &column);
    if (method->has_position && (line < 0 || column < 0)) {
        return m1_server_refuse(server, M1_LSP_INVALID_PARAMS, "the request has no valid position");
    }
    M1Document *document = document_in(server, params);
    if (!document) {
        return NULL;
    }
    json_int_t first = 0;
    json_int_t last = UINT32_MAX;
    json_unpack(params, "{s:{s:{s:I}, s:{s:I}}}", "range", "start", "line", &first, "end", "line",
                &last);
    M1Analysis *analysis = m1_analyse(server, document, true);
    M1Question question = {server,
                           params,
                           analysis,
                           &analysis->query,
                           {within_32_bits(line), within_32_bits(column)},
                           .first_line = within_32_bits(first),
                           .last_line = within_32_bits(last)};
    question.offset = m1_query_offset(question.query, analysis->file, question.position);
    return method->answer(&question);
}

// A notification that we do not know, or that comes at the wrong time, is dropped in silence.
static json_t *call(M1Server *server, const char *name, json_t *params, bool is_request) {
    const Method *method = methods;
    while (method < methods + M1_COUNT(methods) && strcmp(method->name, name) != 0) {
        method++;
    }
    if (strcmp(name, "exit") == 0) {
        server->has_ended = true;
    } else if (method == methods + M1_COUNT(methods)) {
        m1_server_refuse(server, M1_LSP_NO_SUCH_METHOD,
                         m1_buffer_format(&server->cli.arena, "there is no method '%.100s'", name));
    } else if (server->is_shut_down) {
        m1_server_refuse(server, M1_LSP_INVALID_REQUEST, "the server has been shut down");
    } else if (!server->capabilities && method->obey != initialize) {
        m1_server_refuse(server, M1_LSP_NOT_INITIALIZED, "'initialize' must come first");
    } else {
        return method->obey ? method->obey(server, params) : ask(server, method, params);
    }
    server->refusal = is_request ? server->refusal : NULL;
    return NULL;
}

static void reply(const M1Server *server, json_t *id, json_t *result) {
    m1_wire_send(server->refusal ? json_pack("{s:O?, s:{s:i, s:s}}", "id", id, "error", "code",
                                             server->refusal_code, "message", server->refusal)
                                 : json_pack("{s:O?, s:O?}", "id", id, "result", result));
}

static void take_message(M1Server *server, json_t *message) {
    const char *name = json_string_value(json_object_get(message, "method"));
    json_t *id = json_object_get(message, "id");
    bool has_valid_id = json_is_string(id) || json_is_number(id);
    if (!name && (json_object_get(message, "result") || json_object_get(message, "error"))) {
        return; // It answers one of our requests, and none of those needs an answer.
    }
    if (!name || (id && !has_valid_id)) {
        m1_server_refuse(server, M1_LSP_INVALID_REQUEST,
                         "a message is an object with a method, and an id is a number or a string");
        reply(server, has_valid_id ? id : NULL, NULL);
        return;
    }
    json_t *result = call(server, name, json_object_get(message, "params"), id != NULL);
    if (id) {
        reply(server, id, result);
    } else if (server->refusal) {
        m1_wire_send(json_pack("{s:s, s:{s:i, s:s++}}", "method", "window/logMessage", "params",
                               "type", LOG_ERROR, "message", name, ": ", server->refusal));
    }
    json_decref(result);
}

int m1_server_run(M1Server *server) {
    M1Wire wire = {0};
    json_t *message = NULL;
    const char *trouble = NULL;
    server->folders = json_array();
    while (!server->has_ended && m1_wire_receive(&wire, &server->cli.arena, &message, &trouble)) {
        if (message) {
            take_message(server, message);
        } else {
            m1_server_refuse(server, M1_LSP_NOT_JSON, trouble);
            reply(server, NULL, NULL);
        }
        json_decref(message);
        if (!m1_wire_has_more(&wire) && !server->is_shut_down) {
            m1_publish(server);
        }
        m1_arena_free(&server->cli.arena);
        m1_cli_prepare(&server->cli, server->cli.name);
        server->refusal = NULL;
    }
    while (server->documents) {
        m1_document_close(server, server->documents);
    }
    json_decref(server->capabilities);
    json_decref(server->folders);
    json_decref(server->published);
    return server->is_shut_down ? M1_EXIT_SUCCESS : M1_EXIT_FAULT;
}
