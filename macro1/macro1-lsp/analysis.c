// A file is judged as part of its program. That is the first line of the project file that reaches
// it; failing that, the outermost file that includes it; and failing that, the file alone. Finding
// out may take many assemblies, so the document remembers the answer for as long as it holds.

#include "server.h"

typedef struct {
    M1Server *server;
    M1Document *document; // NULL if a program is assembled for its own sake.
    M1ProjectFile project;
    bool keeps_mentions;
} Placing;

static const char *find_library(void *server) {
    return m1_file_shared(&((M1Server *)server)->cli, "");
}

// A file that the loader refuses, as it does an empty one, leaves only its name in the sources.
static const M1File *file_of(const Placing *placing, const M1Sources *sources) {
    for (size_t i = 0; i < sources->files.count; i++) {
        if (m1_document_uri_of(placing->server, sources->files.items[i]) ==
            placing->document->uri) {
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
    analysis->file = placing->document ? file_of(placing, &analysis->sources) : NULL;
    return analysis;
}

// Tries a line of the project, or else the program that begins with the file `root`. Returns the
// analysis if the document is in that program, which is then remembered.
static M1Analysis *try_program(const Placing *placing, size_t project_line, const char *root) {
    const M1ProjectLine *line =
        project_line ? &placing->project.lines.items[project_line - 1] : NULL;
    if (line && !line->names_files) {
        return NULL;
    }
    M1Analysis *analysis = assemble(placing, line, root);
    if (!analysis->file) {
        return NULL;
    }
    m1_document_place(placing->server, placing->document, project_line,
                      line ? placing->project.path : root);
    return analysis;
}

M1Analysis *m1_analyse(M1Server *server, M1Document *document, bool keeps_mentions) {
    const char *path = document->path;
    bool is_file = strcmp(path, document->uri) != 0;
    Placing placing = {server, document,
                       is_file ? m1_project_find(server, path) : (M1ProjectFile){0},
                       keeps_mentions};
    M1Analysis *analysis = NULL;
    if (document->is_placed && document->project_line <= placing.project.lines.count) {
        const char *root =
            m1_arena_string(&server->cli.arena, document->root, strlen(document->root));
        analysis = try_program(&placing, document->project_line, root);
    }
    for (size_t line = 1; line <= placing.project.lines.count && !analysis; line++) {
        analysis = try_program(&placing, line, NULL);
    }
    M1Strings includers = is_file && !analysis ? m1_includers_find(server, path) : (M1Strings){0};
    for (size_t i = 0; i < includers.count && !analysis; i++) {
        analysis = try_program(&placing, 0, includers.items[i]);
    }
    analysis = analysis ? analysis : try_program(&placing, 0, path);
    if (!analysis) { // It is no text, as its diagnostics will say.
        analysis = assemble(&placing, NULL, path);
        analysis->file = m1_source_add_text(&analysis->sources, path, m1_document_bytes(document));
    }
    return analysis;
}

// Other programs that share a file

typedef struct {
    M1Analysis *analysis;
    const M1Renaming *renaming;
    M1Map covered; // The texts of the files in the programs that have been tried.
} Sharing;

static void cover(Sharing *sharing, const M1Sources *sources) {
    for (size_t i = 0; i < sources->files.count; i++) {
        const uint8_t *text = sources->files.items[i]->given.data;
        if (text) {
            *m1_map_at(&sharing->covered, sources->arena, (uintptr_t)text) = true;
        }
    }
}

static const char *harm_to(Sharing *sharing, M1Analysis *other) {
    cover(sharing, &other->sources);
    M1Inputs base = other->request.base;
    const char *harm = m1_query_harm(&sharing->analysis->sources, sharing->renaming, &other->query,
                                     &other->request);
    return harm ? m1_buffer_format(other->sources.arena,
                                   "'%s' is also made from a file that this renaming edits, and "
                                   "there it would %s",
                                   base.count ? base.items[0].name : "macro1.project", harm)
                : NULL;
}

// The programs are sought as a document's own is: in the project file, and among the includers.
static const char *harm_through(Sharing *sharing, M1Server *server, const char *path) {
    Placing placing = {server, NULL, m1_project_find(server, path), true};
    const char *harm = NULL;
    for (size_t i = 0; i < placing.project.lines.count && !harm; i++) {
        const M1ProjectLine *line = &placing.project.lines.items[i];
        harm = line->names_files ? harm_to(sharing, assemble(&placing, line, path)) : NULL;
    }
    M1Strings includers = m1_includers_find(server, path);
    for (size_t i = 0; i < includers.count && !harm; i++) {
        M1Bytes text = m1_document_read(server, includers.items[i]).bytes;
        if (!m1_map_get(&sharing->covered, (uintptr_t)text.data)) {
            harm = harm_to(sharing, assemble(&placing, NULL, includers.items[i]));
        }
    }
    return harm;
}

const char *m1_harm_to_other_programs(M1Server *server, M1Analysis *analysis,
                                      const M1Renaming *renaming) {
    Sharing sharing = {analysis, renaming, {0}};
    cover(&sharing, &analysis->sources);
    const M1File *last = NULL;
    const char *harm = NULL;
    for (size_t i = 0; i < renaming->edits.count && !harm; i++) {
        const M1File *file = m1_source_file(&analysis->sources, renaming->edits.items[i].span);
        harm = file == last ? NULL : harm_through(&sharing, server, file->name);
        last = file;
    }
    return harm;
}
