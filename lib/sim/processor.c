// The processor's loop, as threaded code. Each opcode has a label, where its function from orders.h
// is inlined. That code then fetches the next word and jumps straight to the next label, through a
// table on the word's top bits, so the host can learn which instruction tends to follow which.
// The whole loop is compiled three times, once for each level in cpu.h.

// Left to itself, GCC merges all those jumps into a few, and hoists rare work into the usual path.
// Tracking each variable for the debugger through so many labels would double the time to compile.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC optimize("no-crossjumping", "no-tree-pre", "no-gcse", "no-code-hoisting",              \
                     "no-tree-slp-vectorize")
#pragma GCC optimize("no-var-tracking-assignments")
#endif

#include "sim/processor.h"

#include "sim/orders.h"

// ORDER names an opcode with its indirect bit; VARIANT has three more bits.
// clang-format off
#define EIGHT(VARIANT, code, name) \
    VARIANT(code##0, name) VARIANT(code##1, name) VARIANT(code##2, name) VARIANT(code##3, name) \
    VARIANT(code##4, name) VARIANT(code##5, name) VARIANT(code##6, name) VARIANT(code##7, name)

#define ALL_BUT_XCT(ORDER, VARIANT) \
    ORDER(000, illegal) ORDER(001, illegal) ORDER(002, and)     ORDER(003, and) \
    ORDER(004, ior)     ORDER(005, ior)     ORDER(006, xor)     ORDER(007, xor) \
                                            ORDER(012, illegal) ORDER(013, illegal) \
    ORDER(014, illegal) ORDER(015, illegal) ORDER(016, cal)     ORDER(017, cal) \
    ORDER(020, lac)     ORDER(021, lac)     ORDER(022, lio)     ORDER(023, lio) \
    ORDER(024, dac)     ORDER(025, dac)     ORDER(026, dap)     ORDER(027, dap) \
    ORDER(030, dip)     ORDER(031, dip)     ORDER(032, dio)     ORDER(033, dio) \
    ORDER(034, dzm)     ORDER(035, dzm)     ORDER(036, illegal) ORDER(037, illegal) \
    ORDER(040, add)     ORDER(041, add)     ORDER(042, sub)     ORDER(043, sub) \
    ORDER(044, idx)     ORDER(045, idx)     ORDER(046, isp)     ORDER(047, isp) \
    ORDER(050, sad)     ORDER(051, sad)     ORDER(052, sas)     ORDER(053, sas) \
    ORDER(054, mul)     ORDER(055, mul)     ORDER(056, div)     ORDER(057, div) \
    ORDER(060, jump)    ORDER(061, jump)    ORDER(062, jump)    ORDER(063, jump) \
    EIGHT(VARIANT, 064, skip)               EIGHT(VARIANT, 065, skip) \
    EIGHT(VARIANT, 066, shift)              EIGHT(VARIANT, 067, shift) \
    ORDER(070, law)     ORDER(071, law)     \
    EIGHT(VARIANT, 072, iot)                EIGHT(VARIANT, 073, iot) \
    ORDER(074, illegal) ORDER(075, illegal) \
    EIGHT(VARIANT, 076, operate)            ORDER(077, operate)
// clang-format on

M1_INLINE Cpu take_up(M1Machine *machine, M1Probe *probe, M1Slice *slice, Level level) {
    return (Cpu){
        .level = level,
        .machine = machine,
        .probe = probe,
        .slice = slice,
        .marks = probe->marks || !machine->layout ? probe->marks : machine->layout->zeros,
        .layout = machine->layout,
        .calls = probe->calls,
        .counts = probe->profile || probe->executions,
        .ac = machine->ac,
        .io = machine->io,
        .overflow = machine->overflow ? M1_SIGN : 0,
        .field = machine->pc & ~M1_ADDRESS_MASK,
        .pc = machine->pc,
        .here = machine->last_address,
        .end = slice->end,
        .clock = -(int64_t)(slice->end - machine->time) * COUNT_RANGE,
    };
}

M1_INLINE void put_down(const Cpu *cpu) {
    M1Machine *machine = cpu->machine;
    machine->ac = cpu->ac;
    machine->io = cpu->io;
    machine->overflow = m1_word_is_negative(cpu->overflow);
    machine->pc = (uint32_t)cpu->pc;
    machine->last_address = (uint32_t)cpu->here;
    machine->time = time_now(cpu);
    machine->instructions += (uint64_t)cpu->clock % COUNT_RANGE;
}

M1_INLINE M1Word fetch(Cpu *cpu) {
    size_t previous = cpu->here;
    cpu->here = cpu->pc;
    observe_fetch(cpu, previous);
    return cpu->machine->core[cpu->pc];
}

// Returns the top ten bits of the word that was fetched. On any host they are the middle two of its
// four bytes, and to load those is quicker than to shift the word. They index a table unchecked, so
// nothing may put more than 18 bits in a word of core.
M1_INLINE size_t top_bits(const Cpu *cpu) {
    uint16_t bits = 0;
    memcpy(&bits, (const char *)&cpu->machine->core[cpu->pc] + 1, sizeof bits);
    return bits;
}

// Begins an instruction whose top bits are known to be `top`, and returns its word in a form that
// shows the compiler those bits.
M1_INLINE M1Word decode(Cpu *cpu, M1Word word, M1Word top, M1Word low_mask) {
    cpu->here = cpu->pc;
    cpu->has_jumped = false;
    cpu->named = field_start(cpu) + word - (top & ~M1_ADDRESS_MASK);
    return top | (word & low_mask);
}

// Closes an instruction, and returns whether another is to follow it in this slice. The PC moves on
// after the test, so that the usual way needs one register for both it and `here`.
M1_INLINE bool goes_on(Cpu *cpu) {
    count_instructions(cpu, 1);
    observe_end(cpu);
    if (RARELY(cpu->clock >= 0)) {
        cpu->pc = cpu->has_jumped ? cpu->pc : in_field(cpu, cpu->pc + 1);
        return false;
    }
    cpu->pc += !cpu->has_jumped;
    if (cpu->level != PLAIN && !cpu->has_jumped && RARELY(!(cpu->pc & M1_ADDRESS_MASK))) {
        KEEP_BRANCH();
        cpu->pc = cpu->field;
    }
    if (has_marks(cpu) && RARELY(cpu->marks[cpu->pc]) &&
        m1_probe_arrives(cpu->probe, cpu->marks[cpu->pc])) {
        stop_run(cpu, M1_STOP_MARK);
        return false;
    }
    return true;
}

// Returns the instruction that programs most often put after this one, or 0 if none stands out. To
// test for that costs less than a jump through the table, except in the observed loop.
M1_INLINE M1Word usual_successor(M1Word top) {
    switch (top >= M1_OP_SKP ? top & M1_OPCODE_MASK : top) {
    case M1_OP_ISP:
    case M1_OP_SAD:
    case M1_OP_SAS:
    case M1_OP_SKP:
        return M1_OP_JMP;
    case M1_OP_DAC:
    case M1_OP_DAP:
    case M1_OP_JMP:
        return M1_OP_LAC;
    case M1_OP_IDX:
    case M1_OP_MUL:
    case M1_OP_DIV:
        return top;
    case M1_OP_SFT:
        return (top & M1_SHIFT_BOTH) == M1_SHIFT_BOTH ? top : 0;
    default:
        return 0;
    }
}

// A ROW is a label's entries in the table, and CODE is what stands at the label. A GUESS goes
// straight to the label of the usual successor, if the next word is that.
// NOLINTBEGIN(bugprone-macro-parentheses,readability-function-size): a label takes no parentheses
// clang-format off
#define ORDER_ROW(code, name) [2 * code##0 ... 2 * code##7 + 1] = &&order_##code,
#define VARIANT_ROW(code, name) [2 * code ... 2 * code + 1] = &&variant_##code,
#define GUESS(top, label, guess, low_mask) \
    if (cpu.level != OBSERVED && guess != 0 && usual_successor(top) == guess && \
        __builtin_expect_with_probability(word - guess <= low_mask, 1, 0.4)) { goto label; }
#define CODE(label, name, top, low_mask) \
    label: \
    order_##name(&cpu, decode(&cpu, word, top, low_mask)); \
    if (!goes_on(&cpu)) { goto done; } \
    word = fetch(&cpu); \
    GUESS(top, label, top, low_mask) \
    GUESS(top, order_020, M1_OP_LAC, 07777) \
    GUESS(top, order_060, M1_OP_JMP, 07777) \
    goto *labels[top_bits(&cpu)];
#define ORDER_CODE(code, name) CODE(order_##code, name, code##0000U, 07777)
#define VARIANT_CODE(code, name) CODE(variant_##code, name, code##000U, 0777)
#define XCT_CODE(code) \
    order_##code: \
    word = decode(&cpu, word, code##0000U, 07777); \
    if (follow_xct(&cpu, &word)) { goto *labels[word >> 8]; } \
    goes_on(&cpu); \
    goto done;

#define DEFINE_LOOP(function, level) \
    static void function(M1Machine *machine, M1Probe *probe, M1Slice *slice) { \
        static const void *const table[02000] = { \
            ALL_BUT_XCT(ORDER_ROW, VARIANT_ROW) ORDER_ROW(010, xct) ORDER_ROW(011, xct)}; \
        const void *const *labels = table; \
        SETTLE(labels); \
        Cpu cpu = take_up(machine, probe, slice, level); \
        M1Word word = fetch(&cpu); \
        goto *labels[word >> 8]; \
        ALL_BUT_XCT(ORDER_CODE, VARIANT_CODE) XCT_CODE(010) XCT_CODE(011) \
    done: \
        put_down(&cpu); \
    }

DEFINE_LOOP(run_plain, PLAIN)
DEFINE_LOOP(run_marked, MARKED)
DEFINE_LOOP(run_observed, OBSERVED)
// clang-format on
// NOLINTEND(bugprone-macro-parentheses,readability-function-size)

// The plain loop does not wrap the PC, and so needs a zero after field 0. See order_illegal.
static bool stays_in_field_zero(const M1Machine *machine) {
    return !machine->extend && machine->pc < M1_FIELD_WORDS && !machine->core[M1_FIELD_WORDS];
}

void m1_processor_run(M1Machine *machine, M1Probe *probe, M1Slice *slice) {
    if (probe->observes || probe->calls || probe->profile || probe->executions || machine->layout) {
        run_observed(machine, probe, slice);
    } else if (probe->marks || !stays_in_field_zero(machine)) {
        run_marked(machine, probe, slice);
    } else {
        run_plain(machine, probe, slice);
    }
}
