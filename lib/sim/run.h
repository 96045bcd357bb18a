// Running a machine, and watching it run.

#ifndef M1_SIM_RUN_H
#define M1_SIM_RUN_H

#include "sim/machine.h"
#include "sim/notice.h"
#include "sim/profile.h"

// From this time on, the program flags are these.
typedef struct {
    uint64_t time;
    uint8_t flags;
} M1FlagChange;

// What to do at an address. The higher bits of a mark are free for the caller.
enum {
    M1_MARK_STOP = 1,  // stop on each arrival
    M1_MARK_COUNT = 2, // count down on each arrival, and stop at zero
    M1_MARK_READ = 4,  // stop after an instruction that reads the word, if the probe `observes`
    M1_MARK_WRITE = 8, // the same for one that changes it, and for a sequence break
};

// A read or a write of a marked word.
typedef struct {
    uint32_t address;
    bool is_write;
    M1Word before; // what the word held
} M1Touch;

// The zero value watches nothing, and what is not asked for costs nothing.
typedef struct {
    // Receives the points in order, some at a time, and all of them before a run returns.
    void (*plot)(void *context, const M1Plot *points, size_t count);
    // Receives each change of the flags in the same way, and how they stand when a run returns.
    void (*listen)(void *context, const M1FlagChange *changes, size_t count);
    void (*notice)(void *context, const M1Notice *notice);
    void *context;
    // One for each of the M1_ADDRESSES addresses. All that follows needs them, if only zeros.
    const uint8_t *marks;
    uint64_t countdown;
    bool observes; // reads, writes, calls and jumps, at some cost in speed
    bool is_touched;
    M1Touch touch; // the cause of M1_STOP_WATCH: the instruction's last, if it made several
    // Each of these that is not NULL is kept up to date, and implies `observes`.
    M1Calls *calls;
    M1Profile *profile;
    uint64_t *executions; // for each address, how often its word has been executed, by xct too
} M1Probe;

#define M1_NO_LIMIT UINT64_MAX

// Presses Continue, and runs until the machine's time or its count of instructions has reached the
// figure given, or something else stops it. However a run is cut into pieces, the outcome is the
// same. After a halt the PC is past the instruction, and after a fault at it. `probe` may be NULL.
M1Stop m1_machine_run(M1Machine *machine, M1Probe *probe, uint64_t time, uint64_t instructions);

#endif
