// The protocol's framing: each message is some header lines, a blank line, and as many bytes of
// JSON as the header `Content-Length` says.

#ifndef M1_LSP_WIRE_H
#define M1_LSP_WIRE_H

#include "base/buffer.h"

#include <stdbool.h>

typedef struct json_t json_t;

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

#endif
