// The permanent symbols, with what each instruction does to core and to the flow of control, and a
// sentence that sums it up. The debugger's `help` and the editor's hover show those sentences, and
// a test holds macro1-machine(7) to them.

#include "pdp1/instructions.h"

#include <strings.h>

#define BOTH (M1_IN_MACRO | M1_IN_SIMTOOLS)

const M1Instruction m1_instructions[] = {
    {"1s", M1_GROUP_COUNT, BOTH, 0000001, "Is a shift count of 1 place."},
    {"2s", M1_GROUP_COUNT, BOTH, 0000003, "Is a shift count of 2 places."},
    {"3s", M1_GROUP_COUNT, BOTH, 0000007, "Is a shift count of 3 places."},
    {"4s", M1_GROUP_COUNT, BOTH, 0000017, "Is a shift count of 4 places."},
    {"5s", M1_GROUP_COUNT, BOTH, 0000037, "Is a shift count of 5 places."},
    {"6s", M1_GROUP_COUNT, BOTH, 0000077, "Is a shift count of 6 places."},
    {"7s", M1_GROUP_COUNT, BOTH, 0000177, "Is a shift count of 7 places."},
    {"8s", M1_GROUP_COUNT, BOTH, 0000377, "Is a shift count of 8 places."},
    {"9s", M1_GROUP_COUNT, BOTH, 0000777, "Is a shift count of 9 places."},
    {"add", M1_GROUP_MEMORY, BOTH | M1_READS, 0400000,
     "Adds Y to AC, and sets overflow if the sum does not fit."},
    {"and", M1_GROUP_MEMORY, BOTH | M1_READS, 0020000,
     "Keeps those bits of AC that are also set in Y."},
    {"asc", M1_GROUP_IOT, 0, 0720051,
     "Enables one of sixteen break channels: 100 times its number is added."},
    {"cac", M1_GROUP_IOT, 0, 0720053, "Disables all sixteen break channels."},
    {"cal", M1_GROUP_MEMORY, BOTH | M1_WRITES | M1_JUMPS | M1_RETURNS, 0160000,
     "Does jda 100, whatever its own address part holds."},
    {"cbs", M1_GROUP_IOT, BOTH, 0720056, "Clears the sequence breaks that are in progress."},
    {"cks", M1_GROUP_IOT, BOTH, 0720033, "Loads IO with the status bits of the devices."},
    {"cla", M1_GROUP_OPERATE, BOTH, 0760200, "Clears AC."},
    {"clc", M1_GROUP_OPERATE, BOTH, 0761200, "Clears and complements AC, which leaves all ones."},
    {"clf", M1_GROUP_OPERATE, BOTH, 0760000,
     "Clears program flag N, from 1 to 6; 7 means all of them."},
    {"cli", M1_GROUP_OPERATE, BOTH, 0764000, "Clears IO."},
    {"clo", M1_GROUP_SKIP, M1_IN_MACRO, 0651600, "Turns overflow off, and never skips."},
    {"cma", M1_GROUP_OPERATE, BOTH, 0761000, "Complements AC, which negates it."},
    {"cmi", M1_GROUP_OPERATE, 0, 0770000, "Complements IO, on a PDP-1D."},
    {"dac", M1_GROUP_MEMORY, BOTH | M1_WRITES, 0240000, "Stores AC in Y."},
    {"dap", M1_GROUP_MEMORY, BOTH | M1_WRITES, 0260000,
     "Stores the address part of AC, its low 12 bits, in that part of Y."},
    {"dba", M1_GROUP_IOT, M1_IN_MACRO, 0720061, "Is for the drum, which a PiDP-1 lacks."},
    {"dcc", M1_GROUP_IOT, M1_IN_MACRO, 0720062, "Is for the drum, which a PiDP-1 lacks."},
    {"dia", M1_GROUP_IOT, M1_IN_MACRO, 0720060, "Is for the drum, which a PiDP-1 lacks."},
    {"dio", M1_GROUP_MEMORY, BOTH | M1_WRITES, 0320000, "Stores IO in Y."},
    {"dip", M1_GROUP_MEMORY, BOTH | M1_WRITES, 0300000,
     "Stores the instruction part of AC, its high 6 bits, in that part of Y."},
    {"dis", M1_GROUP_MEMORY, BOTH | M1_READS | M1_MAY_SKIP | M1_ALIAS, 0560000,
     "Takes one step of a division, on a machine that has no div."},
    {"div", M1_GROUP_MEMORY, BOTH | M1_READS | M1_MAY_SKIP, 0560000,
     "Divides AC and IO by Y, and skips unless the quotient would not fit."},
    {"dpy", M1_GROUP_IOT, BOTH, 0730007,
     "Shows a point at the high 10 bits of AC and IO, and waits."},
    {"dra", M1_GROUP_IOT, M1_IN_MACRO, 0720063, "Is for the drum, which a PiDP-1 lacks."},
    {"dsc", M1_GROUP_IOT, 0, 0720050,
     "Disables one of sixteen break channels: 100 times its number is added."},
    {"dzm", M1_GROUP_MEMORY, BOTH | M1_WRITES, 0340000, "Stores +0 in Y, and leaves AC alone."},
    {"eem", M1_GROUP_IOT, BOTH, 0724074,
     "Turns extend mode on, in which a pointer reaches any field."},
    {"esm", M1_GROUP_IOT, BOTH, 0720055, "Turns the sequence break on."},
    {"gcf", M1_GROUP_IOT, 0, 0722127, "Clears the light pen's status bit."},
    {"glf", M1_GROUP_IOT, 0, 0722026,
     "Sets the symbol generator's size and spacing from the low 3 bits of IO."},
    {"gpl", M1_GROUP_IOT, 0, 0722027, "Draws the first 17 dots of a character from IO."},
    {"gpr", M1_GROUP_IOT, 0, 0720027, "Draws the other 18 dots of a character from IO."},
    {"gsp", M1_GROUP_IOT, 0, 0720026, "Moves the symbol generator on by one character."},
    {"hlt", M1_GROUP_OPERATE, BOTH, 0760400,
     "Halts the machine; Continue goes on with the next word."},
    {"i", M1_GROUP_INDIRECT, BOTH, 0010000,
     "Makes an address indirect, reverses a skip, negates a law, or makes an iot wait."},
    {"idx", M1_GROUP_MEMORY, BOTH | M1_READS | M1_WRITES, 0440000,
     "Adds 1 to Y, and leaves the result in AC too."},
    {"ioh", M1_GROUP_IOT, M1_IN_MACRO, 0730000,
     "Waits for the completion pulse that an earlier iot asked for."},
    {"ior", M1_GROUP_MEMORY, BOTH | M1_READS, 0040000, "Sets those bits of AC that are set in Y."},
    {"iot", M1_GROUP_IOT, BOTH, 0720000, "Gives a command to the device that its low 6 bits name."},
    {"isb", M1_GROUP_IOT, 0, 0720052,
     "Requests one of sixteen break channels: 100 times its number is added."},
    {"isp", M1_GROUP_MEMORY, BOTH | M1_READS | M1_WRITES | M1_MAY_SKIP, 0460000,
     "Adds 1 to Y, leaves the result in AC too, and skips if it is not negative."},
    {"jda", M1_GROUP_MEMORY, BOTH | M1_WRITES | M1_JUMPS | M1_RETURNS, 0170000,
     "Stores AC in Y, and goes to Y+1 with the return word in AC."},
    {"jmp", M1_GROUP_MEMORY, BOTH | M1_JUMPS, 0600000, "Goes to Y."},
    {"jsp", M1_GROUP_MEMORY, BOTH | M1_JUMPS | M1_RETURNS, 0620000,
     "Goes to Y with the return word in AC."},
    {"lac", M1_GROUP_MEMORY, BOTH | M1_READS, 0200000, "Loads AC from Y."},
    {"lai", M1_GROUP_OPERATE, M1_IN_MACRO, 0760040, "Loads AC from IO, on a PDP-1D or a PiDP-1."},
    {"lap", M1_GROUP_OPERATE, M1_IN_MACRO, 0760300,
     "Loads AC with the return word for the next address."},
    {"lat", M1_GROUP_OPERATE, BOTH, 0762200, "Loads AC from the test word switches."},
    {"law", M1_GROUP_LAW, BOTH, 0700000,
     "Loads AC with the number N itself; law i N loads minus N."},
    {"lem", M1_GROUP_IOT, BOTH, 0720074, "Turns extend mode off."},
    {"lia", M1_GROUP_OPERATE, M1_IN_MACRO, 0760020, "Loads IO from AC, on a PDP-1D or a PiDP-1."},
    {"lio", M1_GROUP_MEMORY, BOTH | M1_READS, 0220000, "Loads IO from Y."},
    {"lsm", M1_GROUP_IOT, BOTH, 0720054, "Turns the sequence break off."},
    {"mul", M1_GROUP_MEMORY, BOTH | M1_READS, 0540000,
     "Multiplies AC by Y, and leaves twice the product in AC and IO."},
    {"mus", M1_GROUP_MEMORY, BOTH | M1_READS | M1_ALIAS, 0540000,
     "Takes one step of a multiplication, on a machine that has no mul."},
    {"nop", M1_GROUP_OPERATE, BOTH, 0760000, "Does nothing."},
    {"opr", M1_GROUP_OPERATE, BOTH, 0760000, "Is the operate group with nothing to do."},
    {"ppa", M1_GROUP_IOT, BOTH, 0730005, "Punches the low 8 bits of IO, and waits."},
    {"ppb", M1_GROUP_IOT, BOTH, 0730006, "Punches the high 6 bits of IO with hole 8, and waits."},
    {"ral", M1_GROUP_SHIFT, BOTH, 0661000, "Rotates AC left."},
    {"rar", M1_GROUP_SHIFT, BOTH, 0671000, "Rotates AC right."},
    {"rcl", M1_GROUP_SHIFT, BOTH, 0663000, "Rotates AC and IO left, as one ring of 36 bits."},
    {"rcr", M1_GROUP_SHIFT, BOTH, 0673000, "Rotates AC and IO right, as one ring of 36 bits."},
    {"ril", M1_GROUP_SHIFT, BOTH, 0662000, "Rotates IO left."},
    {"rir", M1_GROUP_SHIFT, BOTH, 0672000, "Rotates IO right."},
    {"rpa", M1_GROUP_IOT, BOTH, 0730001,
     "Reads one line of tape, all 8 holes, into IO, and waits."},
    {"rpb", M1_GROUP_IOT, BOTH, 0730002,
     "Reads a word from three lines of tape into IO, and waits."},
    {"rrb", M1_GROUP_IOT, BOTH, 0720030,
     "Loads IO with what the reader last read without a pulse."},
    {"sad", M1_GROUP_MEMORY, BOTH | M1_READS | M1_MAY_SKIP, 0500000, "Skips if AC differs from Y."},
    {"sal", M1_GROUP_SHIFT, BOTH, 0665000, "Shifts AC left, which doubles it for each place."},
    {"sar", M1_GROUP_SHIFT, BOTH, 0675000, "Shifts AC right, which halves it for each place."},
    {"sas", M1_GROUP_MEMORY, BOTH | M1_READS | M1_MAY_SKIP, 0520000,
     "Skips if AC is the same as Y."},
    {"scl", M1_GROUP_SHIFT, BOTH, 0667000, "Shifts AC and IO left, as one number of 36 bits."},
    {"scr", M1_GROUP_SHIFT, BOTH, 0677000, "Shifts AC and IO right, as one number of 36 bits."},
    {"sdb", M1_GROUP_IOT, 0, 0722007,
     "Places the beam for the symbol generator, as dpy does, but shows nothing."},
    {"sft", M1_GROUP_SHIFT, M1_IN_MACRO, 0660000,
     "Is the shift group with no register, which does nothing."},
    {"sil", M1_GROUP_SHIFT, BOTH, 0666000, "Shifts IO left, which doubles it for each place."},
    {"sir", M1_GROUP_SHIFT, BOTH, 0676000, "Shifts IO right, which halves it for each place."},
    {"skip", M1_GROUP_SKIP, M1_IN_SIMTOOLS | M1_ALIAS, 0640000, "Is another name for skp."},
    {"skp", M1_GROUP_SKIP, BOTH, 0640000, "Is the skip group with no test, so skp i always skips."},
    {"sma", M1_GROUP_SKIP, BOTH, 0640400, "Skips if the sign of AC is minus."},
    {"sni", M1_GROUP_SKIP, M1_IN_MACRO, 0644000, "Skips if IO is not +0, on a PDP-1D."},
    {"spa", M1_GROUP_SKIP, BOTH, 0640200, "Skips if the sign of AC is plus."},
    {"spi", M1_GROUP_SKIP, BOTH, 0642000, "Skips if the sign of IO is plus."},
    {"spq", M1_GROUP_SKIP, M1_IN_MACRO, 0650500, "Skips if AC is greater than zero."},
    {"stf", M1_GROUP_OPERATE, BOTH, 0760010,
     "Sets program flag N, from 1 to 6; 7 means all of them."},
    {"sub", M1_GROUP_MEMORY, BOTH | M1_READS, 0420000,
     "Subtracts Y from AC, and sets overflow if the difference does not fit."},
    {"swp", M1_GROUP_OPERATE, M1_IN_MACRO, 0760060,
     "Exchanges AC and IO, on a PDP-1D or a PiDP-1."},
    {"sza", M1_GROUP_SKIP, BOTH, 0640100, "Skips if AC is +0."},
    {"szf", M1_GROUP_SKIP, BOTH, 0640000,
     "Skips if program flag N, from 1 to 6, is off; 7 means all of them."},
    {"szi", M1_GROUP_SKIP, 0, 0654000, "Skips if IO is +0, on a PDP-1D."},
    {"szm", M1_GROUP_SKIP, M1_IN_MACRO, 0640500, "Skips if AC is +0 or minus."},
    {"szo", M1_GROUP_SKIP, BOTH, 0641000, "Skips if overflow is off, and turns it off."},
    {"szs", M1_GROUP_SKIP, BOTH, 0640000,
     "Skips if a sense switch is off: 10 to 60 for switches 1 to 6, 70 for all."},
    {"tyi", M1_GROUP_IOT, BOTH, 0720004, "Loads IO with the last key that was struck."},
    {"tyo", M1_GROUP_IOT, BOTH, 0730003, "Types the character in the low 6 bits of IO, and waits."},
    {"xct", M1_GROUP_MEMORY, BOTH | M1_READS, 0100000,
     "Executes the word at Y as if it stood here."},
    {"xor", M1_GROUP_MEMORY, BOTH | M1_READS, 0060000,
     "Inverts those bits of AC that are set in Y."},
    {"xx", M1_GROUP_OPERATE, BOTH | M1_ALIAS, 0760400,
     "Is hlt, written for a word that the program will fill in."},
};

const size_t m1_instruction_count = M1_COUNT(m1_instructions);

const M1Instruction *m1_instruction_named(const char *name, size_t length) {
    for (size_t low = 0, high = m1_instruction_count; low < high;) {
        size_t middle = (low + high) / 2;
        const M1Instruction *row = &m1_instructions[middle];
        int order = strncasecmp(row->name, name, length);
        if (order == 0 && strlen(row->name) == length) {
            return row;
        }
        if (order < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return NULL;
}

const M1Instruction *m1_instruction_of(M1Group group, M1Word word) {
    for (size_t i = 0; i < m1_instruction_count; i++) {
        const M1Instruction *row = &m1_instructions[i];
        if (row->word == word && row->group == group && !(row->flags & M1_ALIAS)) {
            return row;
        }
    }
    return NULL;
}

unsigned m1_instruction_time(M1Word word, bool takes_steps) {
    M1Word opcode = word & M1_OPCODE_MASK;
    if (m1_instruction_group(word) != M1_GROUP_MEMORY) {
        return M1_CYCLE;
    }
    unsigned pointer = word & M1_INDIRECT && opcode != M1_OP_CAL ? M1_CYCLE : 0;
    if (opcode == M1_OP_JMP || opcode == M1_OP_JSP || opcode == M1_OP_XCT) {
        return pointer + M1_CYCLE;
    }
    if (!takes_steps && (opcode == M1_OP_MUL || opcode == M1_OP_DIV)) {
        return pointer + (opcode == M1_OP_MUL ? M1_MUL_TIME : M1_DIV_TIME);
    }
    return pointer + 2 * M1_CYCLE;
}

void m1_instruction_describe(M1Buffer *out, const M1Instruction *row) {
    m1_buffer_printf(out, "%s: %06o", row->name, row->word);
    if (row->group != M1_GROUP_COUNT && row->group != M1_GROUP_INDIRECT) {
        // The other names for the words of mul and div are those of the steps.
        m1_buffer_printf(out, ", %u us", m1_instruction_time(row->word, row->flags & M1_ALIAS));
    }
    m1_buffer_printf(out, ". %s", row->summary);
}

const M1Instruction *m1_instruction_memory(M1Word word) {
    // jda is cal with the indirect bit.
    M1Word opcode = word & M1_OPCODE_MASK;
    opcode |= opcode == M1_OP_CAL ? word & M1_INDIRECT : 0;
    return m1_instruction_of(M1_GROUP_MEMORY, opcode);
}

M1Effects m1_instruction_effects(void) {
    M1Effects effects = {0};
    for (const M1Instruction *row = m1_instructions; row < m1_instructions + m1_instruction_count;
         row++) {
        for (M1Word indirect = 0; row->group == M1_GROUP_MEMORY && indirect <= 1; indirect++) {
            // jda comes after cal, and takes the place of `cal i`.
            effects.flags[row->word / M1_INDIRECT | indirect] = row->flags;
        }
    }
    return effects;
}

bool m1_instruction_uses_quotient(M1Word word) {
    M1Word opcode = word & M1_OPCODE_MASK;
    return (opcode >= M1_OP_DAC && opcode <= M1_OP_DIO) || opcode == M1_OP_ADD ||
           opcode == M1_OP_SUB || (opcode >= M1_OP_SAD && opcode <= M1_OP_MUL) ||
           opcode == M1_OP_SFT;
}

bool m1_instruction_is_negative_number(M1Word word) {
    const M1Word odd_bits = M1_OPR_CLI | M1_OPR_TEST_WORD | M1_OPR_HLT;
    return word >= (M1_OP_OPR | M1_INDIRECT) && word & odd_bits;
}
