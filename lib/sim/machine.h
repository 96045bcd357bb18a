// A PDP-1 with its reader, punch, typewriter, display and control boxes. It is a plain struct that
// the caller owns, may change between runs, and may copy by assignment; a zeroed one has just been
// switched on. It is large, but only the fields of core that a program uses are ever touched.

#ifndef M1_SIM_MACHINE_H
#define M1_SIM_MACHINE_H

#include "base/buffer.h"
#include "pdp1/word.h"

enum {
    M1_MACHINE_WORDS = 16 * M1_CORE_WORDS,
    M1_MACHINE_JUMPS = 256,
    M1_MACHINE_SWITCHES = 6, // sense switches, and also program flags
};

typedef enum {
    M1_STOP_NONE,
    M1_STOP_TIME,
    M1_STOP_STEPS,
    M1_STOP_MARK,   // the next instruction is at a marked address
    M1_STOP_WATCH,  // the last instruction read or wrote a marked word
    M1_STOP_RETURN, // an awaited call has ended
    M1_STOP_HALT,
    // The rest are faults.
    M1_STOP_ILLEGAL,
    M1_STOP_INDIRECT_LOOP,
    M1_STOP_XCT_LOOP,
    M1_STOP_ENDLESS_WAIT,
    M1_STOP_TAPE_END,
    // And these, faults in loading.
    M1_STOP_BAD_READ_IN, // a word that is neither dio nor jmp
    M1_STOP_CHECKSUM,    // the loader halted
    M1_STOP_CUT_SHORT,   // the tape ended in the midst of a block
    M1_STOP_NO_START,    // the tape ended cleanly, where a start word or a block should begin
} M1Stop;

typedef enum { M1_READER, M1_PUNCH, M1_TYPEWRITER, M1_KEYBOARD, M1_SLOW_DEVICES } M1SlowDevice;

typedef struct {
    uint64_t due; // when it will finish, or 0 if it is idle
    bool sends_pulse;
} M1Timer;

typedef struct {
    M1Bytes tape;
    size_t position;
    M1Word buffer;
    bool is_full;
    M1Word unmet_read; // an iot that found no tape and did not ask for a pulse, or 0
    uint32_t vain_polls;
} M1Reader;

typedef struct {
    M1Bytes keys; // FIO-DEC codes
    size_t position;
    uint8_t buffer;
    bool is_full;
    bool is_awaited; // the program has lately looked for a key and found none
} M1Keyboard;

// One bit for each channel of the sequence break, with channel 0, which the devices use, lowest.
typedef struct {
    bool is_on;
    uint16_t toggled; // channels that are not as at first, when only channel 0 is enabled
    uint16_t requested, in_progress;
} M1Breaks;

typedef struct {
    uint16_t from, to;
} M1Jump;

typedef struct {
    M1Word ac, io;
    uint32_t pc; // 16 bits, with the field
    bool overflow, extend;
    uint8_t flags, switches; // see m1_machine_bits
    M1Word test_word, control_boxes;
    bool multiply_steps; // mus and dis, in place of mul and div

    uint64_t time; // in microseconds
    uint64_t instructions, points;
    uint32_t last_address; // of the instruction last begun, or of the xct that led to it
    bool has_arrived;      // any mark at the PC has had its effect
    bool has_acted;        // it has stored a word or given a command since its last cks
    bool has_extended;     // fields other than 0 may be in use

    bool is_waiting;        // for a completion pulse
    bool has_pulse;         // the flip-flop, as set by a slow device
    uint64_t display_pulse; // when the display sets it, or 0
    M1Timer timers[M1_SLOW_DEVICES];
    M1Reader reader;
    M1Keyboard keyboard;
    M1Breaks breaks;
    M1Buffer *punched, *typed; // frames and FIO-DEC codes are added to these, unless NULL

    uint32_t jump_count;
    M1Jump jumps[M1_MACHINE_JUMPS]; // a ring
    M1Word core[M1_MACHINE_WORDS];
    uint32_t writers[M1_MACHINE_WORDS]; // the address of the last instruction to write, plus one
} M1Machine;

// The bit of flag or sense switch 1 to 6. As in an instruction, 7 means all and 0 none.
static inline uint8_t m1_machine_bits(unsigned number) {
    return (uint8_t)(number == 7 ? 077U : 0100U >> number & 077U);
}

// What jsp leaves in AC, for a return to `address`.
static inline M1Word m1_machine_return_word(const M1Machine *machine, uint32_t address) {
    return (M1Word)machine->overflow << 17 | (M1Word)machine->extend << 16 | address;
}

static inline bool m1_stop_is_fault(M1Stop stop) {
    return stop > M1_STOP_HALT;
}

// As assignment, but quicker: it passes over the fields that neither machine has used.
void m1_machine_copy(M1Machine *to, const M1Machine *from);

// Makes the machine what its earlier copy is, but for its clock and counters, which go on.
void m1_machine_rewind(M1Machine *machine, const M1Machine *earlier);

// Presses Start: overflow, extend mode, the sequence break and all the devices are cleared.
void m1_machine_start(M1Machine *machine, uint32_t address);

// Puts a tape in the reader. The machine keeps no copy of it.
void m1_machine_mount(M1Machine *machine, M1Bytes tape);

// Sets the FIO-DEC codes to be typed, in place of any that remain. Like a patient operator, the
// machine strikes each only when the typewriter is still and the program is looking for a key.
void m1_machine_type(M1Machine *machine, M1Bytes keys);

#endif
