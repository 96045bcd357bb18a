// A machine for the simulator's tests, with programs given as words, and what it has reported.

#ifndef M1_TESTS_MACHINES_H
#define M1_TESTS_MACHINES_H

#include "sim/run.h"
#include "unit.h"

enum { CODE = 0200, DATA = 0300, SECOND = 1000000, MOST_POINTS = 80 };
enum { HLT = 0760400, NOP = 0760000, JMP = 0600000, IOH = 0730000, CKS = 0720033, ESM = 0720055 };

static M1Machine *machine;
static M1Plot points[MOST_POINTS];
static size_t point_count;
static M1Notice notices[M1_NOTICE_KINDS]; // the last of each kind
static unsigned noticed;                  // a bit for each kind

static inline void keep_notice(void *context, const M1Notice *notice) {
    (void)context;
    notices[notice->kind] = *notice;
    noticed |= 1U << notice->kind;
}

static inline void keep_points(void *context, const M1Plot *batch, size_t count) {
    (void)context;
    for (size_t i = 0; i < count && point_count < MOST_POINTS; i++) {
        points[point_count++] = batch[i];
    }
}

static inline void put(uint32_t address, const M1Word *words, size_t count) {
    memcpy(&machine->core[address], words, count * sizeof *words);
}

#define PUT(address, ...)                                                                          \
    put(address, (const M1Word[]){__VA_ARGS__}, M1_COUNT(((const M1Word[]){__VA_ARGS__})))
#define PROGRAM(...) (switch_on(), PUT(CODE, __VA_ARGS__))

static inline void switch_on(void) {
    machine = M1_NEW(&arena, M1Machine, 1);
    machine->typed = M1_NEW(&arena, M1Buffer, 1);
    machine->punched = M1_NEW(&arena, M1Buffer, 1);
    machine->typed->arena = machine->punched->arena = &arena;
    point_count = noticed = 0;
    m1_machine_start(machine, CODE);
}

static inline M1Stop run(void) {
    M1Probe probe = {.plot = keep_points, .notice = keep_notice};
    return m1_machine_run(machine, &probe, machine->time + 10 * SECOND, M1_NO_LIMIT);
}

static inline void run_to_halt(uint32_t address) {
    ck_assert_int_eq(run(), M1_STOP_HALT);
    ck_assert_uint_eq(machine->pc, address + 1);
}

// Asserts that the only notices were of this kind, and that the last came from this place.
static inline void assert_noticed(M1NoticeKind kind, uint32_t place) {
    ck_assert_uint_eq(noticed, 1U << kind);
    ck_assert_uint_eq(notices[kind].place, place);
}

#endif
