// The files that the editor has open. Their text, saved or not, stands in for what is on the disk.

#include "server.h"
#include "uri.h"

#include "system.h"

#include <stdlib.h>

M1Document *m1_document_named(const M1Server *server, const char *uri) {
    M1Document *document = server->documents;
    while (document && strcmp(document->uri, uri) != 0) {
        document = document->next;
    }
    return document;
}

// A link may lead to an open file by another path.
static bool is_same_file(const M1FileStatus *file, const char *path) {
    M1FileStatus other;
    return m1_system_status(path, &other) && other.number == file->number &&
           other.device == file->device;
}

static M1Document *document_at(M1Server *server, const char *path) {
    for (M1Document *each = server->documents; each; each = each->next) {
        if (m1_uri_is_same_path(&server->cli.arena, each->path, path, M1_PATHS_HERE)) {
            return each;
        }
    }
    M1FileStatus file;
    M1Document *document = m1_system_status(path, &file) ? server->documents : NULL;
    while (document && !is_same_file(&file, document->path)) {
        document = document->next;
    }
    return document;
}

// A document outlasts the arena, so its memory comes from the system.
static void *checked(M1Server *server, void *memory) {
    if (!memory) {
        m1_arena_exhausted(&server->cli.arena);
    }
    return memory;
}

M1Document *m1_document_open(M1Server *server, const char *uri) {
    M1Document *document = m1_document_named(server, uri);
    if (document) {
        return document;
    }
    const char *path = m1_uri_to_path(&server->cli.arena, uri, M1_PATHS_HERE);
    document = checked(server, malloc(sizeof *document));
    *document = (M1Document){.next = server->documents,
                             .uri = checked(server, strdup(uri)),
                             .path = checked(server, strdup(path ? path : uri))};
    return server->documents = document;
}

void m1_document_place(M1Server *server, M1Document *document, size_t project_line,
                       const char *root) {
    free(document->root);
    document->root = checked(server, strdup(root));
    document->project_line = project_line;
    document->is_placed = true;
}

void m1_document_close(M1Server *server, M1Document *document) {
    M1Document **link = &server->documents;
    while (*link != document) {
        link = &(*link)->next;
    }
    *link = document->next;
    json_decref(document->text);
    json_decref(document->reports);
    free(document->uri);
    free(document->path);
    free(document->root);
    free(document);
}

M1Bytes m1_document_bytes(const M1Document *document) {
    return (M1Bytes){(const uint8_t *)json_string_value(document->text),
                     json_string_length(document->text)};
}

// An editor drops the byte-order mark when it opens a file, and counts its columns without it.
M1FileRead m1_document_read(void *server, const char *path) {
    static const char mark[] = "\xef\xbb\xbf";
    const M1Document *document = document_at(server, path);
    if (document) {
        return (M1FileRead){.exists = true, .bytes = m1_document_bytes(document)};
    }
    M1FileReader disk = m1_file_reader(&((M1Server *)server)->cli);
    M1FileRead found = disk.read(disk.context, path);
    if (found.bytes.size >= strlen(mark) && memcmp(found.bytes.data, mark, strlen(mark)) == 0) {
        found.bytes = (M1Bytes){found.bytes.data + strlen(mark), found.bytes.size - strlen(mark)};
    }
    return found;
}

const char *m1_document_uri_of(M1Server *server, const M1File *file) {
    for (const M1Document *each = server->documents; file && each; each = each->next) {
        if (file->given.data == m1_document_bytes(each).data) {
            return each->uri;
        }
    }
    if (!file || file->is_tape || strchr("<-", *file->name)) {
        return NULL;
    }
    const M1Document *document = document_at(server, file->name);
    return document ? document->uri : m1_uri_of_path(&server->cli.arena, file->name, M1_PATHS_HERE);
}
