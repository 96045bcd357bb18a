// The machine's paper. Text to be typed in becomes FIO-DEC codes for the keyboard. The codes that
// the program types become text again, and go to the host with the frames that it punches.

#include "session/session.h"

#include "base/text.h"
#include "pdp1/fiodec.h"

enum { MOST_TYPED_KEPT = 1 << 20 };

void m1_session_unescape(M1Buffer *out, const char *text, size_t length) {
    static const char letters[] = "ntb\\\"";
    for (size_t i = 0; i < length; i++) {
        const char *letter = text[i] == '\\' && i + 1 < length
                                 ? memchr(letters, text[i + 1], sizeof letters - 1)
                                 : NULL;
        m1_buffer_char(out, letter ? "\n\t\b\\\""[letter - letters] : text[i]);
        i += letter != NULL;
    }
}

M1Bytes m1_session_untypable(M1Bytes text) {
    const char *end = (const char *)text.data + text.size;
    for (const char *next = (const char *)text.data; next < end;) {
        const char *character = next;
        if (m1_fiodec_key(m1_text_next(&next, end)).shift == M1_CASE_NO_KEY) {
            return (M1Bytes){(const uint8_t *)character, (size_t)(next - character)};
        }
    }
    return (M1Bytes){0};
}

// Makes `keys` hold those that the machine has yet to strike, at its end, with room for more. It
// never moves, since a copy of the machine may point into it.
static M1Bytes waiting_keys(M1Session *session, size_t room) {
    const M1Keyboard *keyboard = &session->machine.keyboard;
    M1Buffer *keys = &session->keys;
    size_t count = keyboard->keys.size - keyboard->position;
    const uint8_t *first = count ? keyboard->keys.data + keyboard->position : NULL;
    if (keys->count + room >= keys->capacity ||
        (count && first + count != (uint8_t *)keys->items + keys->count)) {
        *keys = (M1Buffer){.arena = session->line.arena};
        M1_RESERVE(keys->arena, keys, 2 * (count + room));
        m1_buffer_append(keys, first, count);
    }
    return (M1Bytes){(uint8_t *)keys->items + keys->count - count, count};
}

void m1_session_type(M1Session *session, M1Bytes text) {
    M1Bytes waiting = waiting_keys(session, 2 * text.size + 1);
    M1Buffer *keys = &session->keys;
    size_t before = keys->count;
    bool upper = false;
    const char *end = (const char *)text.data + text.size;
    for (const char *next = (const char *)text.data; next < end;) {
        uint8_t codes[2];
        M1Key key = m1_fiodec_key(m1_text_next(&next, end));
        m1_buffer_append(keys, codes, m1_fiodec_type(key, &upper, codes));
    }
    if (upper) {
        m1_buffer_char(keys, M1_FIODEC_LOWER);
    }
    waiting.size += keys->count - before;
    m1_machine_type(&session->machine, waiting);
}

static void forget_typed(M1Buffer *typed, size_t count) {
    typed->count -= count;
    memmove(typed->items, typed->items + count, typed->count);
}

void m1_session_trim_typed(M1Session *session) {
    if (session->typed.count > 2 * (size_t)MOST_TYPED_KEPT) {
        forget_typed(&session->typed, session->typed.count - MOST_TYPED_KEPT);
    }
}

size_t m1_session_find_typed(const M1Session *session, M1Bytes text, size_t from) {
    const M1Buffer *typed = &session->typed;
    for (size_t end = from < text.size ? text.size : from + 1; end <= typed->count; end++) {
        if (memcmp(typed->items + end - text.size, text.data, text.size) == 0) {
            return end;
        }
    }
    return 0;
}

bool m1_session_has_typed(M1Session *session, M1Bytes text, bool consumes) {
    size_t end = m1_session_find_typed(session, text, 0);
    if (end && consumes) {
        forget_typed(&session->typed, end);
    }
    return end;
}

void m1_session_print_code(M1Buffer *out, unsigned code, bool *is_upper) {
    if (code == M1_FIODEC_UPPER || code == M1_FIODEC_LOWER) {
        *is_upper = code == M1_FIODEC_UPPER;
    }
    m1_buffer_text(out, m1_fiodec_glyph(code, *is_upper));
}

// Empties `bytes` into one of the two streams.
static void send(M1Session *session, M1Stream stream, M1Buffer *bytes, bool is_new) {
    bool is_typed = stream == M1_STREAM_TYPED;
    *(is_typed ? &session->progress.typed : &session->progress.punched) += bytes->count;
    if (is_new && bytes->count) {
        session->host.write(session->host.context, stream, m1_buffer_bytes(bytes));
    }
    if (is_new && (is_typed ? session->keeps_typed : session->keeps_punched)) {
        m1_buffer_append(is_typed ? &session->typed : &session->punched, bytes->items,
                         bytes->count);
    }
    bytes->count = 0;
}

void m1_session_take_output(M1Session *session, bool is_new) {
    if (!session->new_codes.count && !session->new_frames.count) {
        return;
    }
    session->line.count = 0;
    for (size_t i = 0; i < session->new_codes.count; i++) {
        unsigned code = (uint8_t)session->new_codes.items[i];
        if (is_new && session->host.ribbon && (code == M1_FIODEC_RED || code == M1_FIODEC_BLACK)) {
            send(session, M1_STREAM_TYPED, &session->line, true);
            session->host.ribbon(session->host.context, code == M1_FIODEC_RED);
        }
        m1_session_print_code(&session->line, code, &session->progress.is_upper);
    }
    session->new_codes.count = 0;
    send(session, M1_STREAM_TYPED, &session->line, is_new);
    send(session, M1_STREAM_PUNCH, &session->new_frames, is_new);
}
