// A snapshot is taken in each second of machine time, and there is room for a fixed number of them.
// When that is full, the one goes that will be missed least. So recent snapshots lie close together
// and old ones far apart, and a short step back needs only a short replay.

#include "session/history.h"

#include "sim/pack.h"

enum {
    MOST_SNAPSHOTS = 100,
    MOST_CHANGES = 64,   // from outside; the history does not reach past more of them
    GLOW_TIME = 5000000, // in microseconds; no point stays on the screen for so long
};

// The part of a machine that is not core: registers, switches and devices.
#define HEAD_SIZE offsetof(M1Machine, core)

typedef struct {
    M1Snapshot *snapshot;
    bool follows_change; // so that no replay from an earlier snapshot leads to it
} Entry;

struct M1History {
    size_t count;
    Entry entries[MOST_SNAPSHOTS]; // the oldest first; those after `count` keep their memory
    bool has_changed;
    char head[HEAD_SIZE];           // as the last run left it
    uint8_t no_marks[M1_ADDRESSES]; // for replays, which nothing is to stop
};

void m1_snapshot_take(M1Snapshot *snapshot, const M1Session *session) {
    snapshot->progress = session->progress;
    snapshot->detours = session->detours;
    snapshot->time = session->machine.time;
    snapshot->instructions = session->machine.instructions;
    snapshot->has_calls = session->probe.calls;
    snapshot->packed.arena = session->line.arena;
    m1_pack_machine(&snapshot->packed, &session->machine, session->probe.calls);
}

static void restore(M1Session *session, const M1Snapshot *snapshot) {
    session->progress = snapshot->progress;
    session->detours = snapshot->detours;
    m1_unpack_machine(&snapshot->packed, &session->machine,
                      snapshot->has_calls ? session->probe.calls : NULL);
}

void m1_snapshot_rewind(const M1Snapshot *snapshot, M1Session *session) {
    M1Machine *machine = &session->machine;
    M1PaperProgress progress = session->progress;
    uint64_t time = machine->time;
    uint64_t instructions = machine->instructions;
    uint64_t points = machine->points;
    restore(session, snapshot);
    m1_machine_set_clock(machine, time);
    machine->instructions = instructions;
    machine->points = points;
    session->progress.typed = progress.typed;
    session->progress.punched = progress.punched;
    session->typed.count = 0;
    session->frames.has_begun = false;
    m1_tally_clear(&session->points);
    m1_history_note_change(session);
}

void m1_history_begin(M1Session *session) {
    if (!session->history) {
        session->history = M1_NEW(session->line.arena, M1History, 1);
        session->history->has_changed = true;
    }
}

void m1_history_note_change(M1Session *session) {
    if (session->history) {
        session->history->has_changed = true;
    }
}

void m1_history_begin_run(M1Session *session) {
    if (session->history && memcmp(session->history->head, &session->machine, HEAD_SIZE) != 0) {
        session->history->has_changed = true;
    }
}

void m1_history_end_run(M1Session *session) {
    if (session->history) {
        memcpy(session->history->head, &session->machine, HEAD_SIZE);
        session->history->has_changed |= m1_stop_is_fault(session->stop); // no replay passes one
    }
}

static const M1Snapshot *snapshot_at(const M1History *history, size_t index) {
    return history->entries[index].snapshot;
}

// Returns the snapshot whose loss leaves the smallest gap for its age, or 0 for the oldest if too
// many are needed for changes.
static size_t least_missed(const M1History *history, uint64_t now) {
    size_t changes = 0;
    size_t choice = 0;
    double least = 0;
    for (size_t i = 1; i + 1 < history->count; i++) {
        double gap = (double)(snapshot_at(history, i + 1)->instructions -
                              snapshot_at(history, i - 1)->instructions);
        double loss = gap * gap / (double)(now - snapshot_at(history, i)->instructions + 1);
        if (history->entries[i].follows_change) {
            changes++;
        } else if (!choice || loss < least) {
            choice = i;
            least = loss;
        }
    }
    return changes > MOST_CHANGES ? 0 : choice;
}

static Entry *add_entry(M1History *history, const M1Session *session) {
    if (history->count == MOST_SNAPSHOTS) {
        size_t index = least_missed(history, session->machine.instructions);
        Entry dropped = history->entries[index];
        history->count--;
        memmove(&history->entries[index], &history->entries[index + 1],
                (history->count - index) * sizeof dropped);
        history->entries[history->count] = dropped;
    }
    Entry *entry = &history->entries[history->count++];
    if (!entry->snapshot) {
        entry->snapshot = M1_NEW(session->line.arena, M1Snapshot, 1);
    }
    entry->follows_change = false;
    return entry;
}

void m1_history_keep(M1Session *session) {
    M1History *history = session->history;
    const M1Snapshot *last =
        history && history->count ? snapshot_at(history, history->count - 1) : NULL;
    if (!history ||
        (last && !history->has_changed && session->machine.time - last->time < M1_SECOND)) {
        return;
    }
    Entry *entry = last && last->instructions == session->machine.instructions
                       ? &history->entries[history->count - 1]
                       : add_entry(history, session);
    m1_snapshot_take(entry->snapshot, session);
    entry->follows_change |= history->has_changed;
    history->has_changed = false;
}

uint64_t m1_history_reach(const M1Session *session) {
    const M1History *history = session->history;
    return history->count ? session->machine.instructions - snapshot_at(history, 0)->instructions
                          : 0;
}

// Runs again, in silence, until the machine has executed this many instructions in all. If it does
// not redraw, it takes snapshots on the way, which make the next step back a quick one.
static void replay(M1Session *session, uint64_t instructions, bool redraws) {
    M1Machine *machine = &session->machine;
    M1Probe probe = {
        .plot = redraws ? session->host.redraw : NULL,
        .context = session->host.context,
        .marks = session->history->no_marks,
        .calls = session->probe.calls,
    };
    for (M1Stop stop = M1_STOP_NONE; stop != M1_STOP_STEPS && !m1_stop_is_fault(stop);) {
        if (!redraws) {
            m1_history_keep(session);
        }
        stop = m1_machine_run(machine, &probe, machine->time + M1_SECOND, instructions);
        m1_session_take_output(session, false);
        if (probe.calls) {
            probe.calls->has_news = false;
        }
    }
}

// Goes through the last few seconds once more, so that the host's screen shows what it did then.
static void redraw(M1Session *session) {
    const M1History *history = session->history;
    uint64_t instructions = session->machine.instructions;
    size_t first = history->count - 1;
    while (first && session->machine.time - snapshot_at(history, first)->time < GLOW_TIME) {
        first--;
    }
    session->host.redraw(session->host.context, NULL, 0);
    for (size_t i = first; i < history->count; i++) {
        restore(session, snapshot_at(history, i));
        replay(session,
               i + 1 < history->count ? snapshot_at(history, i + 1)->instructions : instructions,
               true);
    }
}

static void cut_back(M1Buffer *kept, uint64_t count) {
    kept->count -= count < kept->count ? (size_t)count : kept->count;
}

void m1_history_go_back(M1Session *session, uint64_t count) {
    M1History *history = session->history;
    uint64_t instructions = session->machine.instructions - count;
    M1PaperProgress progress = session->progress;
    while (snapshot_at(history, history->count - 1)->instructions > instructions) {
        history->count--;
    }
    restore(session, snapshot_at(history, history->count - 1));
    history->has_changed = false;
    replay(session, instructions, false);
    if (session->host.redraw) {
        redraw(session);
    }
    memcpy(history->head, &session->machine, HEAD_SIZE);
    cut_back(&session->typed, progress.typed - session->progress.typed);
    cut_back(&session->punched, progress.punched - session->progress.punched);
    session->frames.has_begun = false;
    m1_tally_clear(&session->points);
}
