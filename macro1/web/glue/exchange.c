// The two buffers through which bytes pass to and from the page. They outlast each program, so they
// have an arena of their own.

#include "glue.h"

static M1Arena arena;
static M1Buffer input = {.arena = &arena};
static M1Buffer reply = {.arena = &arena};

char *m1_web_input(size_t size) {
    input.count = 0;
    return m1_buffer_extend(&input, size);
}

const char *m1_web_input_text(void) {
    return m1_buffer_string(&input);
}

M1Bytes m1_web_input_bytes(void) {
    return m1_buffer_bytes(&input);
}

const char *m1_web_copy_input(void) {
    return m1_arena_string(&m1_web.arena, input.items, input.count);
}

M1Buffer *m1_web_begin_reply(void) {
    reply.count = 0;
    return &reply;
}

const char *m1_web_reply_data(void) {
    return reply.items;
}

size_t m1_web_reply_size(void) {
    return reply.count;
}
