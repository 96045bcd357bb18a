// Going back in time. The machine always does the same thing from the same state, so any earlier
// moment can be had by restoring a snapshot from before it and running forward again.
//
// That holds only while the machine is left alone. A deposit, a switch or a new tape is a change
// from outside, which no replay would repeat, so a snapshot is taken after each.

#ifndef M1_SESSION_HISTORY_H
#define M1_SESSION_HISTORY_H

#include "session/session.h"

// All of a session that running can change, but for its output and its measurements. Begin
// with a zeroed one.
typedef struct {
    M1PaperProgress progress;
    M1Detours detours;
    uint64_t time, instructions; // the machine's
    bool has_calls;
    M1Buffer packed; // the machine, and its calls
} M1Snapshot;

void m1_snapshot_take(M1Snapshot *snapshot, const M1Session *session);

// Makes the machine what it was, but for its clock and counters, which go on.
void m1_snapshot_rewind(const M1Snapshot *snapshot, M1Session *session);

// Begins to keep a history. The functions for running do nothing in a session that has none.
void m1_history_begin(M1Session *session);

// Says that core has been changed from outside. Changes to the rest of the machine are noticed.
void m1_history_note_change(M1Session *session);

// These are called before a run, before each piece of it, and after it.
void m1_history_begin_run(M1Session *session);
void m1_history_keep(M1Session *session);
void m1_history_end_run(M1Session *session);

// Returns how many instructions back the history reaches.
uint64_t m1_history_reach(const M1Session *session);

// Undoes that many instructions, from 1 up to the reach, with their time. What the host has been
// given stays given, but the session's own copy of the typed text and the punched tape is cut back.
void m1_history_go_back(M1Session *session, uint64_t count);

#endif
