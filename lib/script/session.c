// A run goes in pieces, between which output is passed on; so memory stays flat however long it is.

#include "script/session.h"

#include "base/text.h"
#include "pdp1/fiodec.h"
#include "script/describe.h"
#include "script/explain.h"
#include "sim/boot.h"

enum {
    MARK_BREAKPOINT = 16,
    MOST_TYPED_KEPT = 1 << 20,
    TYPED_PIECE = 1000, // microseconds between looks at the paper, when waiting for text
    TRACE_PIECE = 1000, // instructions
};

static void take_points(void *context, const M1Plot *points, size_t count) {
    M1Session *session = context;
    if (session->keeps_points) {
        m1_tally_add(&session->points, points, count);
    }
    if (session->host.plot) {
        session->host.plot(session->host.context, points, count);
    }
}

M1Session *m1_session_new(M1Program *program, M1Diagnostics *diags, M1Host host) {
    M1Arena *arena = program->sources->arena;
    M1Session *session = M1_NEW(arena, M1Session, 1);
    session->program = program;
    session->diags = diags;
    session->host = host;
    session->typed.arena = session->punched.arena = arena;
    session->new_codes.arena = session->new_frames.arena = session->line.arena = arena;
    session->points.arena = arena;
    session->source_lines = M1_NEW(arena, M1Bytes, M1_CORE_WORDS);
    session->probe = (M1Probe){.plot = take_points, .context = session};
    session->machine.typed = &session->new_codes;
    session->machine.punched = &session->new_frames;
    return session;
}

bool m1_session_read_in(M1Session *session) {
    M1Machine *machine = &session->machine;
    session->is_loading = true;
    session->stop = m1_boot_read_in(machine);
    machine->multiply_steps = session->multiply == M1_MULTIPLY_AUTO
                                  ? m1_boot_needs_steps(machine)
                                  : session->multiply == M1_MULTIPLY_STEP;
    return !session->stop;
}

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

// Where the text first ends in what was typed, if that is past `from`; or else 0.
static size_t find_typed(const M1Buffer *typed, M1Bytes text, size_t from) {
    for (size_t end = from < text.size ? text.size : from + 1; end <= typed->count; end++) {
        if (memcmp(typed->items + end - text.size, text.data, text.size) == 0) {
            return end;
        }
    }
    return 0;
}

bool m1_session_has_typed(M1Session *session, M1Bytes text, bool consumes) {
    size_t end = find_typed(&session->typed, text, 0);
    if (end && consumes) {
        forget_typed(&session->typed, end);
    }
    return end;
}

static void remark(M1Session *session, uint32_t address) {
    uint8_t *mark = &session->marks[address];
    bool stops =
        *mark & MARK_BREAKPOINT || (session->frames.is_on && session->frames.address == address);
    *mark = (uint8_t)((*mark & ~M1_MARK_STOP) | (stops ? M1_MARK_STOP : 0));
}

bool m1_session_set_breakpoint(M1Session *session, uint32_t address, bool on) {
    if (on == ((session->marks[address] & MARK_BREAKPOINT) != 0)) {
        return false;
    }
    session->marks[address] ^= MARK_BREAKPOINT;
    session->breakpoints = on ? session->breakpoints + 1 : session->breakpoints - 1;
    remark(session, address);
    return true;
}

void m1_session_time_frames(M1Session *session, uint32_t address) {
    session->frames = (M1Frames){.is_on = true, .address = address, .least = M1_NO_LIMIT};
    remark(session, address);
}

void m1_session_profile(M1Session *session) {
    session->probe.calls = M1_NEW(session->line.arena, M1Calls, 1);
    session->probe.profile = M1_NEW(session->line.arena, M1Profile, 1);
}

static void count_frame(M1Frames *frames, uint64_t time) {
    uint64_t length = time - frames->last;
    if (frames->has_begun) {
        frames->count++;
        frames->total += length;
        frames->least = length < frames->least ? length : frames->least;
        frames->greatest = length > frames->greatest ? length : frames->greatest;
    }
    frames->has_begun = true;
    frames->last = time;
}

static void send(M1Session *session, M1Stream stream, M1Buffer *bytes, M1Buffer *copy) {
    if (bytes->count) {
        session->host.write(session->host.context, stream, m1_buffer_bytes(bytes));
    }
    if (copy) {
        m1_buffer_append(copy, bytes->items, bytes->count);
    }
    bytes->count = 0;
}

static void pass_on_output(M1Session *session) {
    if (!session->new_codes.count && !session->new_frames.count) {
        return;
    }
    session->line.count = 0;
    for (size_t i = 0; i < session->new_codes.count; i++) {
        unsigned code = (uint8_t)session->new_codes.items[i];
        if (code == M1_FIODEC_UPPER || code == M1_FIODEC_LOWER) {
            session->types_upper = code == M1_FIODEC_UPPER;
        }
        m1_buffer_text(&session->line, m1_fiodec_glyph(code, session->types_upper));
    }
    session->new_codes.count = 0;
    send(session, M1_STREAM_TYPED, &session->line, session->keeps_typed ? &session->typed : NULL);
    send(session, M1_STREAM_PUNCH, &session->new_frames,
         session->keeps_punched ? &session->punched : NULL);
}

// A run of no instructions first lets a wait end and a sequence break begin, so that the line shows
// the instruction that is really next, with the registers that it finds.
static M1Stop run_traced(M1Session *session, uint64_t time, uint64_t instructions) {
    M1Machine *machine = &session->machine;
    M1Stop stop = M1_STOP_STEPS;
    for (unsigned i = 0; i < TRACE_PIECE && stop == M1_STOP_STEPS; i++) {
        stop = m1_machine_run(machine, &session->probe, time, machine->instructions);
        if (stop != M1_STOP_STEPS || machine->instructions >= instructions) {
            return stop;
        }
        if (machine->time >= time) {
            break;
        }
        session->line.count = 0;
        m1_describe_state(&session->line, session);
        send(session, M1_STREAM_TRACE, &session->line, NULL);
        stop = m1_machine_run(machine, &session->probe, time, machine->instructions + 1);
        pass_on_output(session);
    }
    return stop == M1_STOP_STEPS && machine->instructions < instructions ? M1_STOP_TIME : stop;
}

// Returns false if the mark is no reason to end the run.
static bool ends_at_mark(M1Session *session, const M1Goal *goal, bool has_moved, M1End *end) {
    uint32_t pc = session->machine.pc;
    if (session->frames.is_on && pc == session->frames.address) {
        count_frame(&session->frames, session->machine.time);
    }
    *end = goal->hits && !session->probe.countdown ? M1_END_ARRIVAL : M1_END_BREAKPOINT;
    return *end == M1_END_ARRIVAL || (session->marks[pc] & MARK_BREAKPOINT &&
                                      (has_moved || goal->instructions == M1_NO_LIMIT));
}

static M1End end_of(const M1Session *session) {
    switch (session->stop) {
    case M1_STOP_TIME:
        return M1_END_TIME;
    case M1_STOP_STEPS:
        return M1_END_STEPS;
    case M1_STOP_WATCH:
        return M1_END_CHANGE;
    case M1_STOP_HALT:
        return m1_explain_halted_in_data(session) ? M1_END_FAULT : M1_END_HALT;
    default:
        return M1_END_FAULT;
    }
}

static bool may_go_on(M1Session *session) {
    if (session->machine.time < session->next_poll && !session->is_tracing) {
        return true;
    }
    session->next_poll = session->machine.time + M1_SECOND;
    return session->host.may_go_on(session->host.context);
}

static M1End pursue(M1Session *session, const M1Goal *goal) {
    M1Machine *machine = &session->machine;
    uint64_t first_instruction = machine->instructions;
    for (size_t searched = 0;;) {
        if (goal->typed.size && find_typed(&session->typed, goal->typed, searched)) {
            return M1_END_TYPED;
        }
        if (session->typed.count > 2 * (size_t)MOST_TYPED_KEPT) {
            forget_typed(&session->typed, session->typed.count - MOST_TYPED_KEPT);
        }
        searched = session->typed.count;
        if (!may_go_on(session)) {
            return M1_END_INTERRUPT;
        }
        uint64_t piece_end = machine->time + (goal->typed.size ? TYPED_PIECE : M1_SECOND);
        piece_end = piece_end < goal->time ? piece_end : goal->time;
        session->stop = session->is_tracing ? run_traced(session, piece_end, goal->instructions)
                                            : m1_machine_run(machine, &session->probe, piece_end,
                                                             goal->instructions);
        pass_on_output(session);
        M1End end = M1_END_FAULT;
        const M1Touch *touch = &session->probe.touch;
        if (session->stop == M1_STOP_WATCH && machine->core[touch->address] == touch->before) {
            continue;
        }
        if (session->stop == M1_STOP_MARK) {
            if (ends_at_mark(session, goal, machine->instructions > first_instruction, &end)) {
                return end;
            }
        } else if (session->stop != M1_STOP_TIME || machine->time >= goal->time) {
            bool has_typed = goal->typed.size && find_typed(&session->typed, goal->typed, searched);
            end = end_of(session);
            return has_typed && end == M1_END_TIME ? M1_END_TYPED : end;
        }
    }
}

M1End m1_session_run(M1Session *session, const M1Goal *goal) {
    session->is_loading = false;
    M1Probe *probe = &session->probe;
    bool needs_marks = goal->hits || goal->watches || session->breakpoints ||
                       session->frames.is_on || probe->profile;
    probe->marks = needs_marks ? session->marks : NULL;
    if (probe->calls && !session->machine.instructions) {
        probe->calls->start = session->machine.pc;
    }
    probe->countdown = goal->hits;
    probe->observes = goal->watches;
    session->marks[goal->address] |= goal->watches ? M1_MARK_WRITE : 0;
    session->marks[goal->address] |= goal->hits ? M1_MARK_COUNT : 0;
    M1End end = pursue(session, goal);
    session->marks[goal->address] &= (uint8_t) ~(M1_MARK_COUNT | M1_MARK_WRITE);
    session->arrivals = goal->hits - probe->countdown;
    return end;
}
