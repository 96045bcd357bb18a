// Editors differ in what they escape: one sends file:///C:/a.mac, and another file:///c%3A/a.mac.
// So files are compared by their paths, and an open file is always given the URI that it came with.

#include "uri.h"

#include "base/path.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

const char *m1_uri_to_path(M1Arena *arena, const char *uri, M1PathStyle style) {
    static const char scheme[] = "file:";
    static const char this_host[] = "//localhost";
    if (strncasecmp(uri, scheme, strlen(scheme)) != 0 || uri[strlen(scheme)] != '/') {
        return NULL;
    }
    const char *at = uri + strlen(scheme);
    if (strncmp(at, "///", 3) == 0) {
        at += 2;
    } else if (strncasecmp(at, this_host, strlen(this_host)) == 0 && at[strlen(this_host)] == '/') {
        at += strlen(this_host);
    }
    M1Buffer out = {.arena = arena};
    for (; *at; at++) {
        int byte = (uint8_t)*at;
        if (byte == '%' && isxdigit((uint8_t)at[1]) && isxdigit((uint8_t)at[2])) {
            byte = (int)strtol((char[]){at[1], at[2], '\0'}, NULL, 16);
            at += 2;
        }
        m1_buffer_char(&out, style == M1_PATHS_WINDOWS && byte == '\\' ? '/' : byte);
    }
    const char *path = m1_buffer_string(&out);
    // Only Windows has paths that begin with a host.
    if (strlen(path) != out.count || (style == M1_PATHS_POSIX && path[1] == '/')) {
        return NULL;
    }
    bool has_drive = style == M1_PATHS_WINDOWS && isalpha((uint8_t)path[1]) && path[2] == ':';
    return path + has_drive;
}

// Returns the path as a URI has it before escaping: "/home/a", "/c:/a" or "//host/a".
static const char *plain_form(M1Arena *arena, const char *path, M1PathStyle style) {
    path = style == M1_PATHS_WINDOWS ? m1_path_with_slashes(arena, path) : path;
    bool has_host = style == M1_PATHS_WINDOWS && strspn(path, "/") == 2;
    path = m1_path_tidy(arena, m1_buffer_format(arena, "/%s", path));
    return has_host ? m1_buffer_format(arena, "/%s", path) : path;
}

const char *m1_uri_of_path(M1Arena *arena, const char *path, M1PathStyle style) {
    const char *plain = plain_form(arena, path, style);
    M1Buffer out = {.arena = arena};
    m1_buffer_text(&out, strncmp(plain, "//", 2) == 0 ? "file:" : "file://");
    for (const uint8_t *at = (const uint8_t *)plain; *at; at++) {
        if (isalnum(*at) || strchr("/:-._~", *at)) {
            m1_buffer_char(&out, *at);
        } else {
            m1_buffer_printf(&out, "%%%02X", *at);
        }
    }
    return m1_buffer_string(&out);
}

bool m1_uri_is_same_path(M1Arena *arena, const char *first, const char *second, M1PathStyle style) {
    first = plain_form(arena, first, style);
    second = plain_form(arena, second, style);
    return (style == M1_PATHS_WINDOWS ? strcasecmp(first, second) : strcmp(first, second)) == 0;
}
