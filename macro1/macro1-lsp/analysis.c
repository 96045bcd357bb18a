// A file is judged as part of its program. That is the first line of the project file that reaches
// it; failing that, the outermost file that includes it; and failing that, the file alone. Finding
// out may take many assemblies, so the document remembers the answer for as long as it holds.

#include "includers.h"
#include "project.h"

#include <jansson.h>

typedef struct {
    M1Server *server;
    M1Document *document;
    M1ProjectFile project;
    bool keeps_mentions;
} Placing;

static const char *find_library(void *server) {
    M1FileReader disk = m1_file_reader(&((M1Server *)server)->cli);
    return disk.library(disk.context);
}

// A file that the loader refuses, as it does an empty one, leaves only its name in the sources.
static const M1File *file_of(const Placing *placing, const M1Sources *sources) {
    const char *uri = json_string_value(placing->document->uri);
    for (size_t i = 0; i < sources->files.count; i++) {
        if (m1_document_uri_of(placing->server, sources->files.items[i]) == uri) {
            return sources->files.items[i];
        }
    }
    return NULL;
}

// Assembles a line of the project, or else the file at `path`. The result has no `file` if the
// document turns out to be no part of that.
static M1Analysis *assemble(const Placing *placing, const M1ProjectLine *line, const char *path) {
    M1Arena *arena = &placing->server->cli.arena;
    M1Analysis *analysis = M1_NEW(arena, M1Analysis, 1);
    M1Request *request = &analysis->request;
    analysis->sources.arena = arena;
    analysis->query.diags = &analysis->diags;
    m1_project_prepare(placing->server, &placing->project, line, path, analysis);
    request->reader = (M1FileReader){placing->server, m1_document_read, find_library};
    request->assembler.is_being_typed = true;
    request->assembler.keep_mentions = placing->keeps_mentions;
    request->assemblies = &analysis->query.assemblies;
    m1_load(&analysis->diags, request);
    for (size_t i = 0; i < placing->project.troubles.count; i++) {
        m1_diag_report(&analysis->diags, M1_E_USAGE, (M1Span){0}, "%s",
                       placing->project.troubles.items[i]);
    }
    analysis->file = file_of(placing, &analysis->sources);
    return analysis;
}

// Returns the analysis if the document is in the program, which is then remembered.
static M1Analysis *try_program(const Placing *placing, size_t project_line, const char *includer) {
    M1Document *document = placing->document;
    const M1ProjectLine *line =
        project_line ? &placing->project.lines.items[project_line - 1] : NULL;
    if (line && !line->names_files) {
        return NULL;
    }
    M1Arena *arena = &placing->server->cli.arena;
    const char *path = includer ? includer : json_string_value(document->path);
    M1Analysis *analysis = assemble(placing, line, m1_arena_string(arena, path, strlen(path)));
    if (!analysis->file) {
        return NULL;
    }
    json_t *earlier = document->includer;
    document->includer = includer ? json_string_nocheck(includer) : NULL;
    document->project_line = project_line;
    document->is_placed = true;
    json_decref(earlier);
    return analysis;
}

M1Analysis *m1_analyse(M1Server *server, M1Document *document, bool keeps_mentions) {
    const char *path = json_string_value(document->path);
    bool is_file = !json_equal(document->path, document->uri);
    Placing placing = {server, document,
                       is_file ? m1_project_find(server, path) : (M1ProjectFile){0},
                       keeps_mentions};
    M1Analysis *analysis = NULL;
    if (document->is_placed && document->project_line <= placing.project.lines.count) {
        analysis =
            try_program(&placing, document->project_line, json_string_value(document->includer));
    }
    for (size_t line = 1; line <= placing.project.lines.count && !analysis; line++) {
        analysis = try_program(&placing, line, NULL);
    }
    M1Strings includers = is_file && !analysis ? m1_includers_find(server, path) : (M1Strings){0};
    for (size_t i = 0; i < includers.count && !analysis; i++) {
        analysis = try_program(&placing, 0, includers.items[i]);
    }
    analysis = analysis ? analysis : try_program(&placing, 0, NULL);
    if (!analysis) { // It is no text, as its diagnostics will say.
        analysis = assemble(&placing, NULL, path);
        analysis->file = m1_source_add_text(&analysis->sources, path, m1_document_bytes(document));
    }
    return analysis;
}
