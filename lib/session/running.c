// Running a session's machine toward a goal. The machine knows only of marks on addresses, so the
// goal, the breakpoints and the watches are all turned into marks, and each stop at one is then
// judged here. A run goes in pieces of a second at most. Between them its output is passed on, so
// memory stays flat however long it is, and the host may interrupt it.

#include "session/session.h"

#include "session/describe.h"
#include "session/explain.h"
#include "session/history.h"

enum {
    TYPED_PIECE = 1000, // microseconds between looks at the paper, when waiting for text
    TRACE_PIECE = 1000, // instructions
};

// Gives an address the machine's own marks for its traps, and no others.
static void mark_for_traps(M1Session *session, uint32_t address) {
    unsigned mark = session->marks[address] & (M1_TRAP_ARRIVAL | M1_TRAP_CHANGE | M1_TRAP_READ);
    bool begins_frame = session->frames.is_on && session->frames.address == address;
    mark |= mark & M1_TRAP_ARRIVAL || begins_frame ? M1_MARK_STOP : 0;
    mark |= mark & M1_TRAP_CHANGE ? M1_MARK_WRITE : 0;
    session->marks[address] = (uint8_t)mark;
}

bool m1_session_set_trap(M1Session *session, uint32_t address, M1Trap trap, bool on) {
    if (trap == M1_TRAP_ARRIVAL && address < session->break_tests.end) {
        session->break_tests.items[address] = NULL;
    }
    if (on == m1_session_has_trap(session, address, trap)) {
        return false;
    }
    size_t *count = trap == M1_TRAP_ARRIVAL ? &session->breakpoints : &session->watches;
    *count = on ? *count + 1 : *count - 1;
    session->marks[address] ^= (uint8_t)trap;
    mark_for_traps(session, address);
    return true;
}

void m1_session_break_when(M1Session *session, uint32_t address, const M1BreakTest *test) {
    m1_session_set_trap(session, address, M1_TRAP_ARRIVAL, true);
    M1_TABLE_AT(session->line.arena, &session->break_tests, address) = test;
}

static bool breaks_here(const M1Session *session) {
    uint32_t pc = session->machine.pc;
    const M1BreakTest *test = M1_TABLE_GET(&session->break_tests, pc);
    return m1_session_has_trap(session, pc, M1_TRAP_ARRIVAL) && (!test || test->holds(test));
}

void m1_session_time_frames(M1Session *session, uint32_t address) {
    session->frames = (M1Frames){.is_on = true, .address = address, .least = M1_NO_LIMIT};
    mark_for_traps(session, address);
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
        session->host.write(session->host.context, M1_STREAM_TRACE,
                            m1_buffer_bytes(&session->line));
        stop = m1_machine_run(machine, &session->probe, time, machine->instructions + 1);
        m1_session_take_output(session, true);
    }
    return stop == M1_STOP_STEPS && machine->instructions < instructions ? M1_STOP_TIME : stop;
}

// Each of the next three judges one kind of stop. It returns whether the run ends there, and if so
// says why in `end`.

static bool ends_at_mark(M1Session *session, const M1Goal *goal, bool has_moved, M1RunEnd *end) {
    uint32_t pc = session->machine.pc;
    if (session->frames.is_on && pc == session->frames.address) {
        count_frame(&session->frames, session->machine.time);
    }
    if (goal->hits && !session->probe.countdown) {
        *end = M1_END_ARRIVAL;
        return true;
    }
    // A breakpoint does not keep a step from leaving the place where it begins.
    *end = M1_END_BREAKPOINT;
    return (has_moved || goal->instructions == M1_NO_LIMIT) && breaks_here(session);
}

static bool ends_at_touch(const M1Session *session, const M1Goal *goal, M1RunEnd *end) {
    const M1Touch *touch = &session->probe.touch;
    bool is_goal = goal->watches && touch->is_write && touch->address == goal->address;
    *end = is_goal ? M1_END_CHANGE : M1_END_WATCH;
    return session->probe.is_touched;
}

static bool ends_with_call(M1Session *session, const M1Goal *goal, M1RunEnd *end) {
    M1Calls *calls = session->probe.calls;
    calls->has_news = false;
    if (m1_detour_has_ended(session)) {
        *end = m1_detour_end(session) ? M1_END_DETOUR : M1_END_NO_RETURN;
        return true;
    }
    *end = calls->returned ? M1_END_RETURN : M1_END_NO_RETURN;
    return goal->call && !m1_calls_find(calls, goal->call);
}

// The same for any stop.
static bool ends_at_stop(M1Session *session, const M1Goal *goal, bool has_moved, M1RunEnd *end) {
    switch (session->stop) {
    case M1_STOP_TIME:
        *end = M1_END_TIME;
        return session->machine.time >= goal->time;
    case M1_STOP_STEPS:
        *end = M1_END_STEPS;
        return true;
    case M1_STOP_MARK:
        return ends_at_mark(session, goal, has_moved, end);
    case M1_STOP_WATCH:
        return ends_at_touch(session, goal, end);
    case M1_STOP_RETURN:
        return ends_with_call(session, goal, end) || ends_at_touch(session, goal, end);
    case M1_STOP_HALT:
        *end = m1_explain_halted_in_data(session) ? M1_END_FAULT : M1_END_HALT;
        return true;
    default:
        *end = M1_END_FAULT;
        return true;
    }
}

static bool may_go_on(M1Session *session) {
    uint64_t now = session->machine.time;
    if (now < session->next_poll && session->next_poll - now <= M1_SECOND && !session->is_tracing) {
        return true;
    }
    session->next_poll = now + M1_SECOND;
    return session->host.may_go_on(session->host.context);
}

static void run_piece(M1Session *session, const M1Goal *goal) {
    M1Machine *machine = &session->machine;
    uint64_t end = machine->time + (goal->typed.size ? TYPED_PIECE : M1_SECOND);
    end = end < goal->time ? end : goal->time;
    // Text is noticed at the end of a piece, so a pause must not move that.
    if (session->pause_time && session->pause_time < end && !goal->typed.size) {
        end = session->pause_time;
    }
    m1_history_keep(session);
    session->stop = session->is_tracing
                        ? run_traced(session, end, goal->instructions)
                        : m1_machine_run(machine, &session->probe, end, goal->instructions);
    m1_session_take_output(session, true);
}

static bool has_typed(const M1Session *session, const M1Goal *goal, size_t from) {
    return goal->typed.size && m1_session_find_typed(session, goal->typed, from);
}

static M1RunEnd pursue(M1Session *session, const M1Goal *goal) {
    const M1Machine *machine = &session->machine;
    uint64_t first_instruction = machine->instructions;
    for (size_t searched = 0; !has_typed(session, goal, searched);) {
        m1_session_trim_typed(session);
        searched = session->typed.count;
        if (!may_go_on(session)) {
            return M1_END_INTERRUPT;
        }
        if (session->pause_time && machine->time >= session->pause_time) {
            return M1_END_PAUSE;
        }
        run_piece(session, goal);
        M1RunEnd end = M1_END_FAULT;
        bool has_moved = goal->has_moved || machine->instructions > first_instruction;
        if (ends_at_stop(session, goal, has_moved, &end)) {
            return end == M1_END_TIME && has_typed(session, goal, searched) ? M1_END_TYPED : end;
        }
    }
    return M1_END_TYPED;
}

// Adds a mark to the goal's addresses, or with none takes it away again.
static void mark_goal(M1Session *session, const M1Goal *goal, uint8_t mark) {
    for (size_t i = 0; i <= goal->others.count; i++) {
        uint32_t address = i ? goal->others.items[i - 1] : goal->address;
        mark_for_traps(session, address);
        session->marks[address] |= mark;
    }
}

M1RunEnd m1_session_run(M1Session *session, const M1Goal *goal) {
    M1Probe *probe = &session->probe;
    session->is_loading = false;
    probe->observes =
        goal->watches || session->watches || probe->calls || probe->profile || probe->executions;
    bool needs_marks =
        probe->observes || goal->hits || session->breakpoints || session->frames.is_on;
    probe->marks = needs_marks ? session->marks : NULL;
    probe->countdown = goal->hits;
    M1RoutineCall *awaited =
        probe->calls && goal->call ? m1_calls_find(probe->calls, goal->call) : NULL;
    if (awaited) {
        awaited->is_awaited = true;
    }
    mark_goal(session, goal, goal->hits ? M1_MARK_COUNT : goal->watches ? M1_MARK_WRITE : 0);
    m1_history_begin_run(session);
    M1RunEnd end = pursue(session, goal);
    m1_history_end_run(session);
    mark_goal(session, goal, 0);
    session->arrivals = goal->hits - probe->countdown;
    return end;
}
