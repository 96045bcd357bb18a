// The language server keeps little: the text of each open file, which program it belongs to, and
// the diagnostics that the editor has been sent. Assembling is so quick that each message assembles
// the program afresh, in an arena that is freed when it has been answered. So no answer is stale,
// and memory does not grow.
//
//     wire.c       messages in and out         server.c    the methods, and the session's life
//     documents.c  the open files              analysis.c  which program a file is in, assembled
//     project.c    macro1.project              includers.c the search for a file's includer
//     publish.c    diagnostics and fixes       answers.c   the other requests, from lib/query

#ifndef M1_LSP_SERVER_H
#define M1_LSP_SERVER_H

#include "files.h"
#include "query/names.h"

#include <jansson.h>

// The protocol's codes for a request that is not carried out.
typedef enum {
    M1_LSP_NOT_JSON = -32700,
    M1_LSP_INVALID_REQUEST = -32600,
    M1_LSP_NO_SUCH_METHOD = -32601,
    M1_LSP_INVALID_PARAMS = -32602,
    M1_LSP_NOT_INITIALIZED = -32002,
    M1_LSP_REQUEST_FAILED = -32803,
} M1LspError;

typedef struct M1Document {
    struct M1Document *next;
    char *uri, *path; // With no file behind it, the path is the URI.
    json_t *text;
    long long version;
    bool is_placed;      // The next two say which program it belongs to.
    size_t project_line; // From 1, or 0 for none.
    char *root;          // The path of the project file, or else of the program's first file.
    bool is_stale;       // Its reports must be worked out again.
    bool is_awaited;     // The editor has changed it, and gets its diagnostics, new or not.
    json_t *reports;     // For the URI of each file in its program, the diagnostics.
} M1Document;

typedef struct {
    M1Cli cli; // This begins afresh with each message.
    M1Document *documents;
    json_t *capabilities; // The editor's. This is NULL until it has asked to initialize.
    json_t *folders;      // The paths of the workspace.
    json_t *published;    // For each URI, the diagnostics that the editor has.
    bool is_shut_down, has_ended;
    const char *refusal; // A method sets this if it cannot do what was asked.
    M1LspError refusal_code;
    long long requests; // How many we have sent.
} M1Server;

// One program, assembled for the sake of one of its files.
typedef struct {
    M1Sources sources;
    M1Diagnostics diags;
    M1Request request;
    M1Query query;
    const M1File *file;
} M1Analysis;

// A request about a document.
typedef struct {
    M1Server *server;
    json_t *params;
    M1Analysis *analysis;
    M1Query *query;
    M1Position position; // If it has one, with its offset among the sources.
    uint32_t offset;
    uint32_t first_line, last_line; // Those of its range, or else all.
} M1Question;

// wire.c

enum { M1_WIRE_BUFFER = 64 * 1024 };

// Standard input. A zeroed one is ready for use.
typedef struct {
    char buffer[M1_WIRE_BUFFER];
    size_t next, end;
} M1Wire;

// Returns false at the end of the input. Otherwise it gives a message, or NULL and what was wrong.
bool m1_wire_receive(M1Wire *wire, M1Arena *arena, json_t **message, const char **trouble);

// Returns whether some of a further message has arrived already.
static inline bool m1_wire_has_more(const M1Wire *wire) {
    return wire->next < wire->end;
}

// Sends a message on standard output, and releases it.
void m1_wire_send(json_t *message);

// server.c

// Answers messages until the editor has done, and returns the exit status.
int m1_server_run(M1Server *server);

// Sets the error that the present request is answered with, and returns NULL.
json_t *m1_server_refuse(M1Server *server, M1LspError code, const char *reason);

// Sends the editor a request whose answer does not matter. It releases `params`, which may be NULL.
void m1_server_ask(M1Server *server, const char *method, json_t *params);

// Returns the editor's capability at a path such as "workspace.inlayHint", or NULL.
json_t *m1_server_capability(M1Server *server, const char *path);

// documents.c

M1Document *m1_document_named(const M1Server *server, const char *uri);
M1Document *m1_document_open(M1Server *server, const char *uri);
void m1_document_close(M1Server *server, M1Document *document);
void m1_document_place(M1Server *server, M1Document *document, size_t project_line,
                       const char *root);
M1Bytes m1_document_bytes(const M1Document *document);

// Reads a file as the editor has it: from its document if it is open, and otherwise from the disk.
M1FileRead m1_document_read(void *server, const char *path);

// Returns the URI of a source, or NULL for one that is no file, such as the text of -D.
const char *m1_document_uri_of(M1Server *server, const M1File *file);

// project.c

typedef struct {
    M1Strings words;
    bool names_files;
} M1ProjectLine;

// A zeroed one stands for no project file.
typedef struct {
    const char *path;
    M1_VECTOR(M1ProjectLine) lines;
    M1Strings troubles; // What is wrong with it, each with its place.
} M1ProjectFile;

// Reads the nearest project file in the folder of `path` or above.
M1ProjectFile m1_project_find(M1Server *server, const char *path);

// Fills in an analysis' request and its settings for warnings: for a line of the project, or, if
// that is NULL, for the program in the one file at `path`. A file that cannot be read is reported.
void m1_project_prepare(M1Server *server, const M1ProjectFile *project, const M1ProjectLine *line,
                        const char *path, M1Analysis *analysis);

// includers.c

// Returns the paths of files that seem to include this one, directly or through others. The
// likeliest comes first, and a file comes after those that include it. Only assembling one can tell
// for sure.
M1Strings m1_includers_find(M1Server *server, const char *path);

// analysis.c

// Assembles the program that a document belongs to.
M1Analysis *m1_analyse(M1Server *server, M1Document *document, bool keeps_mentions);

// Returns why a renaming in one program would harm another that has an edited file, or NULL.
const char *m1_harm_to_other_programs(M1Server *server, M1Analysis *analysis,
                                      const M1Renaming *renaming);

// publish.c

// Works out the reports of the stale documents, and sends what has changed.
void m1_publish(M1Server *server);

json_t *m1_answer_fixes(M1Question *question);

// answers.c

json_t *m1_lsp_range(M1Range range);

// Returns NULL for a place that is in no file.
json_t *m1_lsp_location(M1Server *server, M1Range range);

// Returns a workspace edit.
json_t *m1_lsp_edit(M1Question *question, const M1Fix *edits, size_t count);

json_t *m1_lsp_token_legend(void);

json_t *m1_answer_hover(M1Question *question);
json_t *m1_answer_definition(M1Question *question);
json_t *m1_answer_references(M1Question *question);
json_t *m1_answer_highlights(M1Question *question);
json_t *m1_answer_prepare_rename(M1Question *question);
json_t *m1_answer_rename(M1Question *question);
json_t *m1_answer_completion(M1Question *question);
json_t *m1_answer_outline(M1Question *question);
json_t *m1_answer_tokens(M1Question *question);
json_t *m1_answer_hints(M1Question *question);

#endif
