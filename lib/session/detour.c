// Borrowing a place to call from, and leaving no trace of it afterward.

#include "session/detour.h"

#include "session/history.h"

enum { NOWHERE = M1_ADDRESSES };

static bool is_unused(const M1Session *session, uint32_t address) {
    for (uint32_t i = 0; i < session->detours.count; i++) {
        const M1Detour *detour = &session->detours.stack[i];
        if (address - detour->site < detour->length) {
            return false;
        }
    }
    return m1_image_use(&session->program->image, address) == M1_USE_FREE &&
           !session->machine.writers[address];
}

// Returns the start of the highest stretch of unused words in a field, or NOWHERE. In field 0 that
// is usually where the loader was.
static uint32_t find_room(const M1Session *session, uint32_t field, uint32_t length) {
    uint32_t found = 0;
    for (uint32_t address = m1_address_field_end(field);
         address-- > m1_address_field_start(field);) {
        found = is_unused(session, address) ? found + 1 : 0;
        if (found == length) {
            return address;
        }
    }
    return NOWHERE;
}

// Ends the innermost detour. Its first word was given back as soon as it had been executed.
static const M1Detour *drop(M1Session *session) {
    const M1Detour *detour = &session->detours.stack[--session->detours.count];
    for (uint32_t i = 1; i < detour->length; i++) {
        m1_session_deposit(session, detour->site + i, detour->saved[i]);
    }
    m1_history_note_change(session);
    return detour;
}

static void put_pc_back(M1Machine *machine, const M1Detour *detour) {
    machine->pc = detour->pc;
    machine->last_address = detour->last_address;
    machine->has_arrived = detour->has_arrived;
}

// Executes the detour's first word, and returns the call that this began, or NULL.
static M1RoutineCall *make_call(M1Session *session, const M1Detour *detour) {
    M1Machine *machine = &session->machine;
    M1Calls *calls = session->probe.calls;
    uint32_t earlier = calls->last_number;
    machine->pc = detour->site;
    machine->has_arrived = true;
    m1_machine_run(machine, &session->probe, M1_NO_LIMIT, machine->instructions + 1);
    machine->has_arrived = false; // so that a breakpoint on the routine's first word is still met
    return m1_calls_first_after(calls, earlier);
}

const char *m1_detour_begin(M1Session *session, uint32_t field, const M1Word *words,
                            uint32_t length) {
    enum { SPARE = 2 }; // words to return to, with or without a skip
    M1Machine *machine = &session->machine;
    uint32_t site = find_room(session, field, length + SPARE);
    if (site == NOWHERE && length > 1) {
        return "the program leaves no room in that field for the arguments";
    }
    if (session->detours.count == M1_MOST_DETOURS) {
        return "too many earlier calls have not returned; 'start' and 'rewind' end them";
    }
    M1Detour *detour = &session->detours.stack[session->detours.count++];
    *detour = (M1Detour){
        .site = site == NOWHERE ? m1_address_field_end(field) - length - SPARE : site,
        .length = length,
        .pc = machine->pc,
        .last_address = machine->last_address,
        .has_arrived = machine->has_arrived,
    };
    for (uint32_t i = 0; i < length; i++) {
        detour->saved[i] = machine->core[detour->site + i];
        m1_session_deposit(session, detour->site + i, words[i]);
    }
    M1RoutineCall *call = make_call(session, detour);
    m1_session_deposit(session, detour->site, detour->saved[0]);
    if (!call) {
        put_pc_back(machine, drop(session));
        return "this instruction leads to no routine";
    }
    call->is_awaited = true;
    detour->call = call->number;
    return NULL;
}

bool m1_detour_has_ended(M1Session *session) {
    const M1Detours *detours = &session->detours;
    return detours->count &&
           !m1_calls_find(session->probe.calls, detours->stack[detours->count - 1].call);
}

bool m1_detour_end(M1Session *session) {
    M1Machine *machine = &session->machine;
    while (m1_detour_has_ended(session)) {
        const M1Detour *detour = drop(session);
        if (detour->call == session->probe.calls->returned) {
            session->detours.skipped =
                (int32_t)machine->pc - (int32_t)(detour->site + detour->length);
            put_pc_back(machine, detour);
            return true;
        }
    }
    return false;
}

void m1_detour_drop_all(M1Session *session) {
    while (session->detours.count) {
        drop(session);
    }
}
