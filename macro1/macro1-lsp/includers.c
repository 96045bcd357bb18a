// The search for the program that includes a file, where no project file says. The #include lines
// of other sources are gathered, nearest first: those of the open ones, those in the file's folder
// and the folders above it, and then the rest of its workspace. A source seems to include a file if
// one of those lines ends in the file's name. The search is bounded, since a workspace may be
// someone's whole home folder.

#include "server.h"

#include "base/path.h"
#include "system.h"

#include <dirent.h>
#include <stdlib.h>

enum {
    FOLDERS_ABOVE = 3,
    MOST_ENTRIES = 5000,
    MOST_BYTES = 32 * 1024 * 1024,
    MOST_INCLUDERS = 16,
};

typedef struct {
    const char *includer, *name; // The path of a source, and the name without its folders.
} Include;

typedef struct {
    M1Server *server;
    M1Arena *arena;
    const char *extension; // That of the file. Besides .mac, only these are looked at.
    size_t entries, bytes;
    M1Map seen, visited; // The texts that have been read, and the includers that were climbed to.
    M1_VECTOR(Include) includes;
    M1Strings found;
} Search;

static void consider(Search *search, const char *path) {
    M1FileRead read = m1_document_read(search->server, path);
    if (read.trouble || (*m1_map_at(&search->seen, search->arena, (uintptr_t)read.bytes.data))++) {
        return;
    }
    search->bytes += read.bytes.size;
    const char *at = m1_arena_string(search->arena, (const char *)read.bytes.data, read.bytes.size);
    while ((at = strstr(at, "#include"))) {
        at += strcspn(at, "\"<\r\n");
        at += *at == '"' || *at == '<';
        size_t length = strcspn(at, "\">\r\n");
        const char *name =
            m1_path_with_slashes(search->arena, m1_arena_string(search->arena, at, length));
        M1_PUSH(search->arena, &search->includes) = (Include){path, m1_path_last_part(name)};
        at += length;
    }
}

static int by_name(const void *first, const void *second) {
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

// Considers the sources in a folder, and adds whatever else it holds to `others`, if that is given.
static void search_folder(Search *search, const char *path, M1Strings *others) {
    M1Strings entries = {0};
    DIR *folder = search->entries < MOST_ENTRIES ? opendir(path) : NULL;
    if (!folder) {
        return;
    }
    for (const struct dirent *entry;
         search->entries++ < MOST_ENTRIES && (entry = readdir(folder));) {
        if (entry->d_name[0] != '.' && strcmp(entry->d_name, "node_modules") != 0) {
            M1_PUSH(search->arena, &entries) = m1_path_in(search->arena, path, entry->d_name);
        }
    }
    closedir(folder);
    if (entries.count) {
        qsort((void *)entries.items, entries.count, sizeof *entries.items, by_name);
    }
    for (size_t i = 0; i < entries.count && search->bytes < MOST_BYTES; i++) {
        const char *entry = entries.items[i];
        if (m1_path_has_extension(entry, ".mac") ||
            m1_path_has_extension(entry, search->extension)) {
            consider(search, entry);
        } else if (others) {
            M1_PUSH(search->arena, others) = entry;
        }
    }
}

static void gather(Search *search, const char *path) {
    for (const M1Document *each = search->server->documents; each; each = each->next) {
        consider(search, each->path);
    }
    const char *below = path;
    for (int level = 0; level <= FOLDERS_ABOVE && m1_path_last_part(below) != below; level++) {
        search_folder(search, m1_path_beside(search->arena, below, ""), NULL);
        below = m1_path_parent(search->arena, below);
    }
    M1Strings folders = {0};
    for (size_t i = 0; i < json_array_size(search->server->folders); i++) {
        M1_PUSH(search->arena, &folders) =
            json_string_value(json_array_get(search->server->folders, i));
    }
    for (size_t i = 0; i < folders.count; i++) {
        search_folder(search, folders.items[i], &folders);
    }
}

static void climb(Search *search, const char *path) {
    M1_EACH (Include, each, search->includes) {
        if (search->visited.count < MOST_INCLUDERS &&
            m1_system_is_same_name(each->name, m1_path_last_part(path)) &&
            !(*m1_map_at(&search->visited, search->arena, (uintptr_t)each->includer))++) {
            climb(search, each->includer);
            M1_PUSH(search->arena, &search->found) = each->includer;
        }
    }
}

M1Strings m1_includers_find(M1Server *server, const char *path) {
    const char *dot = strrchr(m1_path_last_part(path), '.');
    Search search = {server, &server->cli.arena, .extension = dot ? dot : ".mac"};
    // The file is not its own includer, even in a cycle.
    *m1_map_at(&search.seen, search.arena, (uintptr_t)m1_document_read(server, path).bytes.data) =
        true;
    gather(&search, path);
    climb(&search, path);
    return search.found;
}
