// Paths as text. This is the one place that knows what separates folders.

#include "base/path.h"

#include <strings.h>

#ifdef _WIN32
static const bool is_windows = true;
#else
static const bool is_windows = false;
#endif

static bool is_separator(char character) {
    return character == '/' || (is_windows && character == '\\');
}

static bool begins_with_drive(const char *path) {
    return (*path | ' ') >= 'a' && (*path | ' ') <= 'z' && path[1] == ':';
}

size_t m1_path_drive_length(const char *path) {
    return is_windows && begins_with_drive(path) ? 2 : 0;
}

// "C:/" is a root on every system, since a page that was made on Windows may hold such names.
static bool is_absolute(const char *path) {
    return is_separator(*path) || (begins_with_drive(path) && (is_windows || path[2] == '/'));
}

const char *m1_path_with_slashes(M1Arena *arena, const char *path) {
    char *copy = m1_arena_string(arena, path, strlen(path));
    for (char *at = copy; (at = strchr(at, '\\'));) {
        *at = '/';
    }
    return copy;
}

const char *m1_path_plain(M1Arena *arena, const char *path) {
    return is_windows ? m1_path_with_slashes(arena, path) : path;
}

const char *m1_path_tidy(M1Arena *arena, const char *path) {
    M1Buffer tidy = {.arena = arena};
    M1_VECTOR(size_t) folders = {0}; // where each step begins that a ".." may take back
    bool has_root = *path == '/';
    m1_buffer_append(&tidy, "/", has_root);
    for (size_t length = 0; *path; path += length + (path[length] == '/')) {
        length = strcspn(path, "/");
        bool is_up = length == 2 && memcmp(path, "..", 2) == 0;
        if (is_up && (folders.count || has_root)) {
            tidy.count = folders.count ? folders.items[--folders.count] : 1;
        } else if (length > 1 || (length == 1 && *path != '.')) {
            if (!is_up) {
                M1_PUSH(arena, &folders) = tidy.count;
            }
            m1_buffer_append(&tidy, path, length + (path[length] == '/'));
        }
    }
    return m1_buffer_string(&tidy);
}

const char *m1_path_last_part(const char *path) {
    const char *part = path + m1_path_drive_length(path);
    for (const char *at = part; *at; at++) {
        part = is_separator(*at) ? at + 1 : part;
    }
    return part;
}

const char *m1_path_parent(M1Arena *arena, const char *path) {
    const char *name = m1_path_last_part(path);
    return name > path ? m1_arena_string(arena, path, (size_t)(name - path) - 1) : NULL;
}

static const char *join(M1Arena *arena, const char *head, const char *end, const char *tail) {
    size_t length = (size_t)(end - head);
    char *path = m1_arena_alloc(arena, length + strlen(tail) + 1);
    memcpy(path + length, tail, strlen(tail) + 1);
    return memcpy(path, head, length);
}

const char *m1_path_beside(M1Arena *arena, const char *path, const char *name) {
    return join(arena, path, is_absolute(name) ? path : m1_path_last_part(path), name);
}

const char *m1_path_in(M1Arena *arena, const char *folder, const char *name) {
    const char *slash = *m1_path_last_part(folder) ? "/" : "";
    return m1_path_beside(arena, join(arena, folder, folder + strlen(folder), slash), name);
}

// Returns the last dot of the name, unless the name begins with it, or else the end of the name.
static const char *extension_of(const char *path) {
    const char *name = m1_path_last_part(path);
    const char *dot = strrchr(name, '.');
    return dot && dot != name ? dot : name + strlen(name);
}

bool m1_path_has_extension(const char *path, const char *extension) {
    return strcasecmp(extension_of(path), extension) == 0;
}

const char *m1_path_with_extension(M1Arena *arena, const char *path, const char *extension) {
    return join(arena, path, extension_of(path), extension);
}
