// The protocol's framing: each message is some header lines, a blank line, and as many bytes of
// JSON as the header `Content-Length` says.
//
// A wrong length leaves the rest of one message in front of the next one's header. So the header is
// recognized anywhere in a line, and the session goes on after one error.

#include "server.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

// A message may hold the largest source, with escapes for its tabs and newlines.
enum { LARGEST_MESSAGE = 64 * 1024 * 1024, LONGEST_HEADER = 256 };

static bool fill(M1Wire *wire) {
    while (!m1_wire_has_more(wire)) {
        ssize_t got = read(STDIN_FILENO, wire->buffer, sizeof wire->buffer);
        if (got == 0 || (got < 0 && errno != EINTR)) {
            return false;
        }
        wire->next = 0;
        wire->end = got > 0 ? (size_t)got : 0;
    }
    return true;
}

// Reads a line without its ending. Of a long one, only the last part is kept.
static bool read_line(M1Wire *wire, char line[LONGEST_HEADER + 1]) {
    size_t length = 0;
    while (fill(wire)) {
        char byte = wire->buffer[wire->next++];
        if (byte == '\n') {
            line[length] = '\0';
            return true;
        }
        if (length == LONGEST_HEADER) {
            length /= 2;
            memmove(line, line + length, length);
        }
        line[length] = byte;
        length += byte != '\r' && byte != '\0';
    }
    return false;
}

// Sets the length, if the line ends in that header.
static void take_length(const char *line, long long *length) {
    static const char name[] = "Content-Length:";
    for (; *line; line++) {
        if (strncasecmp(line, name, strlen(name)) == 0) {
            char *end = NULL;
            long long value = strtoll(line + strlen(name), &end, 10);
            *length = end > line + strlen(name) && !end[strspn(end, " \t")] ? value : -1;
        }
    }
}

bool m1_wire_receive(M1Wire *wire, M1Arena *arena, json_t **message, const char **trouble) {
    long long length = -1;
    char line[LONGEST_HEADER + 1] = "";
    for (bool has_header = false; !has_header || *line; has_header |= *line != '\0') {
        if (!read_line(wire, line)) {
            return false;
        }
        take_length(line, &length);
    }
    *message = NULL;
    if (length < 0 || length > LARGEST_MESSAGE) {
        *trouble = length < 0 ? "the header has no valid Content-Length"
                              : "the message is longer than the limit of 64 MiB";
        return true;
    }
    M1Buffer body = {.arena = arena};
    M1_RESERVE(arena, &body, (size_t)length + 1);
    while (body.count < (size_t)length) {
        if (!fill(wire)) {
            return false;
        }
        size_t lacking = (size_t)length - body.count;
        size_t size = wire->end - wire->next < lacking ? wire->end - wire->next : lacking;
        m1_buffer_append(&body, wire->buffer + wire->next, size);
        wire->next += size;
    }
    // A newline after the body must not pass for a further message.
    while (m1_wire_has_more(wire) &&
           (wire->buffer[wire->next] == '\r' || wire->buffer[wire->next] == '\n')) {
        wire->next++;
    }
    json_error_t error;
    *message = json_loadb(body.items, body.count, JSON_ALLOW_NUL | JSON_DECODE_ANY, &error);
    *trouble = *message ? NULL : m1_buffer_format(arena, "the message is not JSON: %s", error.text);
    return true;
}

void m1_wire_send(json_t *message) {
    json_object_set_new(message, "jsonrpc", json_string("2.0"));
    char *text = json_dumps(message, JSON_COMPACT);
    if (text) {
        printf("Content-Length: %lu\r\n\r\n%s", (unsigned long)strlen(text), text);
        fflush(stdout);
    }
    free(text);
    json_decref(message);
}
