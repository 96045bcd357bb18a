// lockstep MODEL SEED CASES RESULTS
//
// Makes random programs and runs them here. Standard output gets the commands that run the same in
// SIMH, and the file RESULTS what SIMH must then print. A program is cut short before anything on
// which SIMH is no authority: devices, illegal opcodes, long chains, two corners of dividing,
// and the corners of the sequence break that are named below. Standard error gets the number of
// instructions that were compared, and of breaks.

#include "pdp1/instructions.h"
#include "sim/breaks.h"
#include "sim/devices.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

// The words in play: code, which cal can enter, then pointers into the code, then numbers.
enum { POINTERS = 0120, NUMBERS = 0130, WINDOW = 0160 };
enum { MOST_STEPS = 200, LONGEST_CHAIN = 6 };

typedef struct {
    const char *name, *commands;
    bool multiply_steps, is_pdp1d;
    uint32_t fields;
    uint32_t channels; // of the sequence break, or 0 if that is left alone
} Model;

static const Model models[] = {
    {"step", "set cpu 4k\nset cpu nomdv", true, false, 1, 0},
    {"hardware", "set cpu 4k\nset cpu mdv", false, false, 1, 0},
    {"pdp1d", "set cpu pdp1d48\nset cpu 4k\nset cpu mdv", false, true, 1, 0},
    {"extend", "set cpu 64k\nset cpu mdv", false, false, 2, 0},
    {"break", "set cpu 64k\nset cpu mdv\nset cpu nosbs", false, false, 2, 1},
    {"sixteen", "set cpu 64k\nset cpu mdv\nset cpu sbs", false, false, 2, 16},
};

static const Model *model;
static uint64_t state, break_count;
static M1Machine machine, before, stepped;

static uint32_t below(uint32_t bound) {
    state = state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (uint32_t)(state >> 33) % bound;
}

// Arithmetic goes wrong at the edges, so most numbers are there.
static M1Word random_number(void) {
    static const M1Word edges[] = {0, 0, 1, 2, 0377777, 0377776, 0200000, 0777, 0100};
    M1Word number = below(3) ? edges[below(M1_COUNT(edges))] : below(01000000) >> below(18);
    return below(2) ? number : m1_word_negate(number);
}

// Mostly an address that suits the instruction, so that programs live long.
static M1Word random_address(M1Word opcode) {
    bool wants_code = m1_instruction_memory(opcode)->flags & M1_JUMPS || opcode == M1_OP_XCT;
    if (!below(20)) {
        return below(2) * M1_INDIRECT | below(WINDOW);
    }
    if (!below(6)) {
        return M1_INDIRECT | (POINTERS + below(NUMBERS - POINTERS));
    }
    return wants_code ? below(POINTERS) : NUMBERS + below(WINDOW - NUMBERS);
}

static M1Word random_pointer(void) {
    return below(model->fields) << 12 | below(POINTERS);
}

// Only every other channel is used, so that each has room for a few instructions.
static uint32_t random_channel(void) {
    return below(model->channels) & ~1U;
}

static M1Word random_break_instruction(void) {
    static const M1IotCode codes[] = {M1_IOT_ESM, M1_IOT_ESM, M1_IOT_LSM, M1_IOT_ISB, M1_IOT_ISB,
                                      M1_IOT_ISB, M1_IOT_ASC, M1_IOT_DSC, M1_IOT_CAC};
    if (below(2)) {
        return M1_OP_JMP | M1_INDIRECT | (M1_CHANNEL_WORDS * random_channel() + 1);
    }
    return M1_OP_IOT | random_channel() << 6 |
           codes[below(model->channels > 1 ? M1_COUNT(codes) : 3)];
}

static M1Word random_instruction(void) {
    if (model->channels && !below(4)) {
        return random_break_instruction();
    }
    M1Word opcode = below(040) << 13;
    M1Word bits = below(020000);
    switch (m1_instruction_group(opcode)) {
    case M1_GROUP_NONE:
        return random_instruction();
    case M1_GROUP_MEMORY:
        return opcode | random_address(opcode);
    case M1_GROUP_IOT:
        return model->fields > 1 ? opcode | (bits & 04000) | M1_IOT_EXTEND : M1_OP_SFT | bits;
    case M1_GROUP_SKIP:
        return opcode | (bits & (below(020000) | M1_INDIRECT) & (model->is_pdp1d ? ~0U : ~04000U));
    case M1_GROUP_OPERATE:
        return opcode | (bits & (below(16) ? ~0400U : ~0U) & (model->is_pdp1d ? ~0U : ~010060U));
    default:
        return opcode | bits;
    }
}

static uint32_t in_field(M1Word word) {
    return (machine.pc & ~M1_ADDRESS_MASK) | (word & M1_ADDRESS_MASK);
}

// The operand's word, or false for a long chain.
static bool find_operand(M1Word word, M1Word *operand) {
    uint32_t address = in_field(word);
    if (word & M1_INDIRECT && machine.extend) {
        address = machine.core[address] % M1_ADDRESSES;
    }
    for (int i = 0; word & M1_INDIRECT && !machine.extend; i++) {
        if (i == LONGEST_CHAIN) {
            return false;
        }
        word = machine.core[address];
        address = in_field(word);
    }
    *operand = machine.core[address];
    return true;
}

// SIMH's cbs also leaves the mode, and it takes up an isb sooner than the machine does unless a
// long instruction follows.
static bool simh_can_judge_iot(M1Word word) {
    M1IotCode code = m1_iot_code(word);
    if (word & 012000 || (code == M1_IOT_EXTEND && word & 01700)) {
        return false;
    }
    if (code == M1_IOT_EXTEND || (model->channels && (code == M1_IOT_ESM || code == M1_IOT_LSM))) {
        return model->fields > 1;
    }
    return model->channels > 1 && !(word & 04000) && code >= M1_IOT_DSC && code <= M1_IOT_CAC &&
           (code != M1_IOT_ISB || machine.core[in_field(machine.pc + 1)] < M1_OP_JMP);
}

// SIMH ends only the break that began last, and with one channel it does so with the mode off too.
static bool simh_can_judge_return(M1Word word) {
    const M1Breaks *breaks = &machine.breaks;
    if (!model->channels || (word & ~M1_ADDRESS_MASK) != (M1_OP_JMP | M1_INDIRECT) ||
        !m1_breaks_end_at(breaks, in_field(word))) {
        return true;
    }
    if (!breaks->is_on) {
        return breaks->has_sixteen_channels;
    }
    return breaks->in_progress &&
           (unsigned)__builtin_ctz(breaks->in_progress) == in_field(word) / M1_CHANNEL_WORDS;
}

// On entering a break SIMH keeps AC and clears overflow, and the machine does the reverse. They are
// in step again if overflow was clear, and the routine begins by loading the saved AC.
static bool simh_can_judge_entry(void) {
    return !machine.overflow && machine.core[machine.pc] == (M1_OP_LAC | (machine.pc - 3));
}

static bool simh_can_judge(M1Word word, int depth) {
    M1Word operand = 0;
    M1Word opcode = word & M1_OPCODE_MASK;
    switch (m1_instruction_group(word)) {
    case M1_GROUP_NONE:
        return false;
    case M1_GROUP_IOT:
        return simh_can_judge_iot(word);
    case M1_GROUP_SKIP:
        return model->is_pdp1d || !(word & 04000);
    case M1_GROUP_OPERATE:
        return model->is_pdp1d || !(word & 010060);
    case M1_GROUP_MEMORY:
        if (!find_operand(word, &operand) || !simh_can_judge_return(word)) {
            return false;
        }
        if (opcode == M1_OP_XCT) {
            return depth < LONGEST_CHAIN && simh_can_judge(operand, depth + 1);
        }
        return opcode != M1_OP_DIV || machine.ac != M1_MINUS_ZERO ||
               (operand != M1_MINUS_ZERO && (operand || model->multiply_steps));
    default:
        return true;
    }
}

// SIMH has channel 0 in the highest bit.
static unsigned as_in_simh(unsigned channels) {
    unsigned reversed = 0;
    for (unsigned i = 0; i < 16; i++) {
        reversed = reversed << 1 | (channels >> i & 1);
    }
    return reversed;
}

static void deal_breaks(void) {
    M1Breaks *breaks = &machine.breaks;
    breaks->has_sixteen_channels = model->channels > 1;
    breaks->requested = (uint16_t)(model->channels ? 1U << random_channel() : 0);
    breaks->enabled = (uint16_t)(breaks->has_sixteen_channels ? below(0200000) : 0);
    if (breaks->has_sixteen_channels) {
        printf("d sbon 0\nd sbsreq %o\nd sbsenb %o\nd sbsact 0\n", as_in_simh(breaks->requested),
               as_in_simh(breaks->enabled));
    } else if (model->channels) {
        puts("d sbon 0\nd sbrq 1\nd sbip 0");
    }
}

static void examine_breaks(FILE *results) {
    const M1Breaks *breaks = &machine.breaks;
    if (breaks->has_sixteen_channels) {
        puts("ex sbon,sbsreq,sbsenb,sbsact");
        fprintf(results, "SBON %d\nSBSREQ %o\nSBSENB %o\nSBSACT %o\n", breaks->is_on,
                as_in_simh(breaks->requested), as_in_simh(breaks->enabled),
                as_in_simh(breaks->in_progress));
    } else if (model->channels) {
        puts("ex sbon,sbrq,sbip");
        fprintf(results, "SBON %d\nSBRQ %d\nSBIP %d\n", breaks->is_on, breaks->requested,
                breaks->in_progress);
    }
}

static void deal(void) {
    for (uint32_t i = 0; i < model->fields * WINDOW; i++) {
        uint32_t address = i / WINDOW * M1_FIELD_WORDS + i % WINDOW;
        uint32_t place = i % WINDOW;
        machine.core[address] = place < POINTERS  ? random_instruction()
                                : place < NUMBERS ? random_pointer()
                                                  : random_number();
        if (place && place < POINTERS &&
            (machine.core[address - 1] & ~M1_ADDRESS_MASK) == M1_OP_ISP && below(2)) {
            machine.core[address] = M1_OP_JMP | (place - 1); // a delay loop
        }
        if (address < M1_CHANNEL_WORDS * model->channels && address % (2 * M1_CHANNEL_WORDS) == 3) {
            machine.core[address] = M1_OP_LAC | (address - 3);
        }
        printf("d %" PRIo32 " %" PRIo32 "\n", address, machine.core[address]);
    }
    m1_machine_start(&machine, below(POINTERS));
    deal_breaks();
    machine.has_extended = model->fields > 1;
    machine.extend = below(model->fields);
    machine.ac = random_number();
    machine.io = random_number();
    machine.overflow = !below(model->channels ? 8 : 2);
    machine.test_word = random_number();
    machine.flags = (uint8_t)below(0100);
    machine.switches = (uint8_t)below(0100);
    printf("d pc %" PRIo32 "\nd ac %" PRIo32 "\nd io %" PRIo32 "\nd tw %" PRIo32
           "\nd ov %d\nd extm %d\nd pf %o\nd ss %o\n",
           machine.pc, machine.ac, machine.io, machine.test_word, machine.overflow, machine.extend,
           machine.flags, machine.switches);
}

static void examine(FILE *results, uint32_t first, uint32_t count) {
    printf("ex %" PRIo32 "-%" PRIo32 "\n", first, first + count - 1);
    for (uint32_t address = first; address < first + count; address++) {
        fprintf(results, "%" PRIo32 " %" PRIo32 "\n", address, machine.core[address]);
    }
}

// Steps through the program for as long as SIMH can judge it, and leaves the outcome in `stepped`.
// That is never the moment at which a break has just begun, since SIMH stops before those.
static void step_through(void) {
    m1_machine_copy(&stepped, &machine);
    M1Stop stop = M1_STOP_STEPS;
    bool has_entered = false;
    while (stop == M1_STOP_STEPS && machine.instructions - before.instructions < MOST_STEPS &&
           (has_entered ? simh_can_judge_entry() : simh_can_judge(machine.core[machine.pc], 0))) {
        unsigned in_progress = machine.breaks.in_progress;
        break_count += has_entered;
        stop = m1_machine_run(&machine, NULL, M1_NO_LIMIT, machine.instructions + 1);
        has_entered = machine.breaks.in_progress & ~in_progress;
        if (!has_entered) {
            m1_machine_copy(&stepped, &machine);
        }
    }
}

// It is stepped through to find its length, and then run in one piece, as programs really are.
static void run_case(FILE *results) {
    deal();
    m1_machine_copy(&before, &machine);
    step_through();
    m1_machine_copy(&machine, &before);
    m1_machine_run(&machine, NULL, M1_NO_LIMIT, stepped.instructions);
    if (machine.time != stepped.time) {
        fputs("stepping took another time than running\n", results);
    }
    if (machine.instructions > before.instructions) {
        printf("step %" PRIu64 "\n", machine.instructions - before.instructions);
    }
    puts("ex ac,io,pc,ov,extm,pf");
    fprintf(results, "AC %" PRIo32 "\nIO %" PRIo32 "\nPC %" PRIo32 "\nOV %d\nEXTM %d\nPF %o\n",
            machine.ac, machine.io, machine.pc, machine.overflow, machine.extend, machine.flags);
    examine_breaks(results);
    for (uint32_t field = 0; field < model->fields; field++) {
        examine(results, field * M1_FIELD_WORDS, WINDOW);
    }
}

int main(int argc, char **argv) {
    for (size_t i = 0; argc == 5 && i < M1_COUNT(models); i++) {
        model = strcmp(argv[1], models[i].name) == 0 ? &models[i] : model;
    }
    FILE *results = model ? fopen(argv[4], "w") : NULL;
    if (!results) {
        fputs("usage: lockstep step|hardware|pdp1d|extend|break|sixteen SEED CASES RESULTS\n",
              stderr);
        return 2;
    }
    state = strtoull(argv[2], NULL, 10);
    machine.multiply = model->multiply_steps ? M1_MULTIPLY_STEP : M1_MULTIPLY_HARDWARE;
    puts(model->commands);
    for (unsigned long cases = strtoul(argv[3], NULL, 10); cases; cases--) {
        run_case(results);
    }
    examine(results, 0, model->fields > 1 ? M1_ADDRESSES : M1_FIELD_WORDS);
    fprintf(stderr, "%" PRIu64 " %" PRIu64 "\n", machine.instructions, break_count);
    return fclose(results) != 0;
}
