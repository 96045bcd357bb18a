// A PDP-1 with the devices of a stock PiDP-1. It is a plain struct that the caller owns, may change
// between runs, and may copy by assignment. A copy holds all that affects a run, so it will do
// exactly what the original does. A zeroed machine has just been switched on.
//
// The struct is large, but only the fields of core that a program uses are ever touched.

#ifndef M1_SIM_MACHINE_H
#define M1_SIM_MACHINE_H

#include "base/buffer.h"
#include "pdp1/address.h"

enum {
    M1_MACHINE_JUMPS = 256,
    M1_MACHINE_SWITCHES = 6, // sense switches, and also program flags
    M1_SCREEN_EDGE = 511,    // the greatest x or y, and the least if negated
    M1_POINT_BATCH = 256,    // points are handed over when about this many have gathered
    M1_SYMBOL_DOTS = 35,
};

// Why a run ended.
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
    // These are faults in loading.
    M1_STOP_BAD_READ_IN, // a word that is neither dio nor jmp
    M1_STOP_CHECKSUM,    // a loader that keeps a sum compared two words, and halted
    M1_STOP_LOADER_HALT, // such a loader halted in another way, before the tape's end
    M1_STOP_LOADER_LOOP, // a loader stopped reading, and did not start a program
    M1_STOP_CUT_SHORT,   // the tape ended in the middle of a block
    M1_STOP_NO_START,    // the tape ended cleanly, where a start word or a block should begin
} M1Stop;

// What opcodes 54 and 56 do.
typedef enum {
    M1_MULTIPLY_AUTO, // as hardware, until the program executes a routine that is made of steps
    M1_MULTIPLY_HARDWARE,
    M1_MULTIPLY_STEP,
} M1Multiply;

// How many screens the display has, and whose points are wanted.
typedef enum { M1_ONE_SCREEN, M1_FIRST_SCREEN, M1_SECOND_SCREEN, M1_BOTH_SCREENS } M1Screens;

// The devices that can finish some work later, and so have a timer.
typedef enum {
    M1_READER,
    M1_PUNCH,
    M1_TYPEWRITER,
    M1_KEYBOARD,
    M1_LIGHT_PEN,
    M1_BREAK_SYSTEM,
    M1_TIMED_DEVICES,
} M1TimedDevice;

typedef struct {
    uint64_t due; // when the device will finish, or 0 if it is idle
    bool sends_pulse;
} M1Timer;

typedef struct {
    M1Bytes tape;
    size_t position;
    M1Word buffer;
    bool is_full;
    M1Word unmet_read;   // an iot that found no tape and did not ask for a pulse, or 0
    uint32_t vain_polls; // how often the program has since asked whether that line has come
} M1Reader;

typedef struct {
    M1Bytes keys; // FIO-DEC codes
    size_t position;
    uint8_t buffer; // typing uses it too
    bool is_full;
    bool is_awaited; // the program has lately looked for a key and found none
    bool is_closed;  // no keys will be added, so a wait for one more is endless
    bool echoes;     // each key is added to `typed`, as the real typewriter prints it
} M1Keyboard;

typedef struct {
    uint64_t time;    // of the instruction that drew it
    int16_t x, y;     // -511 to 511, with y upward
    int8_t intensity; // -4, the dimmest, to 3
    uint8_t screen;   // 0 or 1
} M1Plot;

typedef struct {
    M1Word x, y, order;   // AC, IO and the iot that last placed the beam
    uint32_t place;       // that iot's address
    uint64_t lit;         // when the latest point lights; until then another can replace it
    uint64_t pulse;       // when the display will send its completion pulse, or 0
    uint8_t symbol_size;  // 0 to 3
    bool advances;        // the symbol generator moves on after each character
    bool is_subscript;    // the character that it is drawing is lowered
    uint32_t point_count; // of those not yet handed over
    M1Plot points[M1_POINT_BATCH + M1_SYMBOL_DOTS];
} M1Display;

typedef struct {
    bool is_down;
    int16_t x, y;
    bool has_seen; // its bit in cks
} M1Pen;

// The sets have one bit for each channel, with channel 0 lowest.
typedef struct {
    bool has_sixteen_channels; // the Type 20, in place of the standard one
    bool is_on;
    uint16_t enabled, requested, in_progress;
    uint16_t arriving; // requests of the program's own that the processor has yet to see
} M1Breaks;

typedef struct {
    uint16_t from, to;
} M1Jump;

// How a word came into core, if no instruction of the program has written it since.
typedef enum {
    M1_FROM_NOWHERE, // real core would hold whatever the last program left there
    M1_FROM_TAPE,
    M1_FROM_LOADER, // it is part of a loader, or a loader used or cleared it
    M1_FROM_PANEL,
    M1_FROM_DAP, // only for the check: the program has set its address part, but never the rest
} M1WordSource;

typedef struct M1Layout M1Layout; // see check.h

typedef struct {
    M1Word ac, io;
    uint32_t pc; // 16 bits, with the field
    bool overflow, extend;
    uint8_t flags, switches; // see m1_machine_bits
    M1Word test_word, control_boxes;
    M1Multiply multiply;
    M1Screens screens;
    bool is_lenient; // endless waits and illegal words do nothing, and iot 11 replaces IO

    uint64_t time; // in microseconds
    uint64_t instructions, points;
    uint32_t last_address; // of the instruction last begun, or of the xct that led to it
    bool has_arrived;      // any mark at the PC has had its effect
    bool has_acted;        // it has changed a word or a flag, or given a command, since a cks
    bool has_output;       // it has typed, punched or drawn
    bool has_extended;     // fields other than 0 may be in use

    bool is_waiting;           // for a completion pulse
    bool has_interrupted_wait; // a break cut into a wait, which the next iot that waits takes up
    uint32_t wait_address;     // of the iot that was waiting
    bool has_pulse;            // the flip-flop, as set by a timed device
    M1Timer timers[M1_TIMED_DEVICES];
    M1Reader reader;
    M1Keyboard keyboard;
    M1Pen pen;
    M1Breaks breaks;
    M1Buffer *punched, *typed; // frames and FIO-DEC codes are added to these, unless NULL

    const M1Layout *layout;      // if not NULL, the program is checked against it
    uint16_t ac_array, io_array; // for that check, the arrays that the registers point into
    uint16_t ac_source;          // and the word that AC was last loaded from

    uint32_t jump_count;
    M1Jump jumps[M1_MACHINE_JUMPS]; // a ring
    M1Display display;

    M1Word core[M1_ADDRESSES];
    // A store writes both a word and its writer. If those were a whole number of the host's pages
    // apart, its processor would mistake one address for the other, and stall.
    char stagger[2240];
    uint32_t writers[M1_ADDRESSES]; // the address of the last instruction to write, plus one
    uint8_t sources[M1_ADDRESSES];  // an M1WordSource
    uint16_t arrays[M1_ADDRESSES];  // for the check, the array that each word points into
} M1Machine;

// Returns the bit of flag or sense switch 1 to 6. As in an instruction, 7 means all and 0 none.
static inline uint8_t m1_machine_bits(unsigned number) {
    return (uint8_t)(number == 7 ? 077U : 0100U >> number & 077U);
}

// Returns what jsp leaves in AC, for a return to `address`.
static inline M1Word m1_machine_return_word(const M1Machine *machine, uint32_t address) {
    return (M1Word)machine->overflow << 17 | (M1Word)machine->extend << 16 | address;
}

static inline void m1_machine_note_jump(M1Machine *machine, size_t from, size_t to) {
    machine->jumps[machine->jump_count++ % M1_MACHINE_JUMPS] =
        (M1Jump){(uint16_t)from, (uint16_t)to};
}

// Returns the latest jump for 1, the one before for 2, and so on.
static inline M1Jump m1_machine_jump_back(const M1Machine *machine, uint32_t back) {
    return machine->jumps[(machine->jump_count - back) % M1_MACHINE_JUMPS];
}

// Returns the address after the last field that may be in use.
static inline uint32_t m1_machine_core_end(const M1Machine *machine) {
    return machine->has_extended ? M1_ADDRESSES : M1_FIELD_WORDS;
}

static inline bool m1_stop_is_fault(M1Stop stop) {
    return stop > M1_STOP_HALT;
}

// Does what assignment does, but quicker: it passes over the fields that neither machine has used.
void m1_machine_copy(M1Machine *to, const M1Machine *from);

// Sets the clock. Each device still needs as long to finish as it did before.
void m1_machine_set_clock(M1Machine *machine, uint64_t time);

// Presses Start: overflow, extend mode, the sequence break and all the devices are cleared.
void m1_machine_start(M1Machine *machine, uint32_t address);

// Presses Deposit.
void m1_machine_deposit(M1Machine *machine, uint32_t address, M1Word word);

// Puts a tape in the reader. The machine keeps no copy of it.
void m1_machine_mount(M1Machine *machine, M1Bytes tape);

// Sets the FIO-DEC codes to be typed, in place of any that remain. Like a patient operator, the
// machine strikes each only when the typewriter is still and the program is looking for a key.
void m1_machine_type(M1Machine *machine, M1Bytes keys);

#endif
