// Paths as text. This is the one place that knows what separates folders.

#include "base/path.h"

#include <strings.h>

const char *m1_path_last_part(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static const char *join(M1Arena *arena, const char *head, const char *end, const char *tail) {
    size_t length = (size_t)(end - head);
    char *path = m1_arena_alloc(arena, length + strlen(tail) + 1);
    memcpy(path + length, tail, strlen(tail) + 1);
    return memcpy(path, head, length);
}

const char *m1_path_beside(M1Arena *arena, const char *path, const char *name) {
    return join(arena, path, *name == '/' ? path : m1_path_last_part(path), name);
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
