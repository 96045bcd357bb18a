// The files that the editor has open. Their text, saved or not, stands in for what is on the disk.

#include "server.h"
#include "uri.h"

#include "system.h"

#include <jansson.h>
#include <stdlib.h>

M1Document *m1_document_named(const M1Server *server, const char *uri) {
    M1Document *document = server->documents;
    while (document && strcmp(json_string_value(document->uri), uri) != 0) {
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

M1Document *m1_document_at(M1Server *server, const char *path) {
    for (M1Document *each = server->documents; each; each = each->next) {
        if (m1_uri_is_same_path(&server->cli.arena, json_string_value(each->path), path,
                                M1_PATHS_HERE)) {
            return each;
        }
    }
    M1FileStatus file;
    M1Document *document = m1_system_status(path, &file) ? server->documents : NULL;
    while (document && !is_same_file(&file, json_string_value(document->path))) {
        document = document->next;
    }
    return document;
}

M1Document *m1_document_open(M1Server *server, const char *uri) {
    M1Document *document = m1_document_named(server, uri);
    if (document) {
        return document;
    }
    document = malloc(sizeof *document);
    if (!document) {
        m1_arena_exhausted(&server->cli.arena);
    }
    const char *path = m1_uri_to_path(&server->cli.arena, uri, M1_PATHS_HERE);
    *document = (M1Document){.next = server->documents,
                             .uri = json_string(uri),
                             .path = json_string_nocheck(path ? path : uri)};
    return server->documents = document;
}

void m1_document_close(M1Server *server, M1Document *document) {
    M1Document **link = &server->documents;
    while (*link != document) {
        link = &(*link)->next;
    }
    *link = document->next;
    json_t *parts[] = {document->uri, document->path, document->text, document->includer,
                       document->reports};
    for (size_t i = 0; i < M1_COUNT(parts); i++) {
        json_decref(parts[i]);
    }
    free(document);
}

M1Bytes m1_document_bytes(const M1Document *document) {
    return (M1Bytes){(const uint8_t *)json_string_value(document->text),
                     json_string_length(document->text)};
}

// An editor drops the byte-order mark when it opens a file, and counts its columns without it.
M1FileRead m1_document_read(void *server, const char *path) {
    static const char mark[] = "\xef\xbb\xbf";
    const M1Document *document = m1_document_at(server, path);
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
            return json_string_value(each->uri);
        }
    }
    if (!file || file->is_tape || strchr("<-", *file->name)) {
        return NULL;
    }
    const M1Document *document = m1_document_at(server, file->name);
    return document ? json_string_value(document->uri)
                    : m1_uri_of_path(&server->cli.arena, file->name, M1_PATHS_HERE);
}
