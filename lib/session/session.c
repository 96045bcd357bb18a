// Making a session, and what is done to its machine between runs.

#include "session/session.h"

#include "session/explain.h"
#include "session/history.h"
#include "sim/boot.h"

static void take_points(void *context, const M1Plot *points, size_t count) {
    M1Session *session = context;
    if (session->keeps_points) {
        m1_tally_add(&session->points, points, count);
    }
    if (session->host.plot) {
        session->host.plot(session->host.context, points, count);
    }
}

static void take_flags(void *context, const M1FlagChange *changes, size_t count) {
    const M1Session *session = context;
    session->host.listen(session->host.context, changes, count);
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
    session->probe =
        (M1Probe){.plot = take_points, .notice = m1_explain_notice, .context = session};
    session->machine.typed = &session->new_codes;
    session->machine.punched = &session->new_frames;
    return session;
}

// The machine is about to begin afresh, so no call will return.
static void forget_calls(M1Session *session) {
    m1_detour_drop_all(session);
    m1_history_note_change(session);
    if (session->probe.calls) {
        session->probe.calls->depth = 0;
    }
}

bool m1_session_read_in(M1Session *session) {
    M1Machine *machine = &session->machine;
    forget_calls(session);
    session->is_loading = true;
    machine->multiply = session->multiply;
    session->stop = m1_boot_read_in(machine);
    if (session->probe.calls) {
        session->probe.calls->start = machine->pc;
    }
    return !m1_stop_is_fault(session->stop);
}

void m1_session_start(M1Session *session, uint32_t address) {
    forget_calls(session);
    m1_machine_start(&session->machine, address);
    // The operator sets the EXTEND switch for a program that relies on its loader's eem.
    session->machine.extend = session->program->image.extend_mode;
    if (session->probe.calls) {
        session->probe.calls->start = address;
    }
}

void m1_session_deposit(M1Session *session, uint32_t address, M1Word word) {
    m1_machine_deposit(&session->machine, address, word);
    m1_history_note_change(session);
}

void m1_session_follow_calls(M1Session *session) {
    if (!session->probe.calls) {
        session->probe.calls = M1_NEW(session->line.arena, M1Calls, 1);
        session->probe.calls->start = session->machine.pc;
    }
}

void m1_session_profile(M1Session *session) {
    m1_session_follow_calls(session);
    if (!session->profile) {
        session->profile = M1_NEW(session->line.arena, M1Profile, 1);
    }
    session->probe.profile = session->profile;
}

void m1_session_listen(M1Session *session) {
    session->probe.listen = take_flags;
}

void m1_session_count_executions(M1Session *session) {
    session->probe.executions = M1_NEW(session->line.arena, uint64_t, M1_ADDRESSES);
}
