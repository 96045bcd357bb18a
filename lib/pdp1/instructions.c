// The permanent symbols of both reference assemblers, and what each instruction does to core and to
// the flow of control.

#include "pdp1/instructions.h"

#include "base/arena.h"

#define BOTH (M1_IN_MACRO | M1_IN_SIMTOOLS)

const M1Instruction m1_instructions[] = {
    {"1s", M1_GROUP_COUNT, BOTH, 0000001},
    {"2s", M1_GROUP_COUNT, BOTH, 0000003},
    {"3s", M1_GROUP_COUNT, BOTH, 0000007},
    {"4s", M1_GROUP_COUNT, BOTH, 0000017},
    {"5s", M1_GROUP_COUNT, BOTH, 0000037},
    {"6s", M1_GROUP_COUNT, BOTH, 0000077},
    {"7s", M1_GROUP_COUNT, BOTH, 0000177},
    {"8s", M1_GROUP_COUNT, BOTH, 0000377},
    {"9s", M1_GROUP_COUNT, BOTH, 0000777},
    {"add", M1_GROUP_MEMORY, BOTH | M1_READS, 0400000},
    {"and", M1_GROUP_MEMORY, BOTH | M1_READS, 0020000},
    {"asc", M1_GROUP_IOT, 0, 0720051},
    {"cac", M1_GROUP_IOT, 0, 0720053},
    {"cal", M1_GROUP_MEMORY, BOTH | M1_WRITES | M1_JUMPS | M1_RETURNS, 0160000},
    {"cbs", M1_GROUP_IOT, BOTH, 0720056},
    {"cks", M1_GROUP_IOT, BOTH, 0720033},
    {"cla", M1_GROUP_OPERATE, BOTH, 0760200},
    {"clc", M1_GROUP_OPERATE, BOTH, 0761200},
    {"clf", M1_GROUP_OPERATE, BOTH, 0760000},
    {"cli", M1_GROUP_OPERATE, BOTH, 0764000},
    {"clo", M1_GROUP_SKIP, M1_IN_MACRO, 0651600},
    {"cma", M1_GROUP_OPERATE, BOTH, 0761000},
    {"cmi", M1_GROUP_OPERATE, 0, 0770000},
    {"dac", M1_GROUP_MEMORY, BOTH | M1_WRITES, 0240000},
    {"dap", M1_GROUP_MEMORY, BOTH | M1_WRITES, 0260000},
    {"dba", M1_GROUP_IOT, M1_IN_MACRO, 0720061},
    {"dcc", M1_GROUP_IOT, M1_IN_MACRO, 0720062},
    {"dia", M1_GROUP_IOT, M1_IN_MACRO, 0720060},
    {"dio", M1_GROUP_MEMORY, BOTH | M1_WRITES, 0320000},
    {"dip", M1_GROUP_MEMORY, BOTH | M1_WRITES, 0300000},
    {"dis", M1_GROUP_MEMORY, BOTH | M1_READS | M1_MAY_SKIP | M1_ALIAS, 0560000},
    {"div", M1_GROUP_MEMORY, BOTH | M1_READS | M1_MAY_SKIP, 0560000},
    {"dpy", M1_GROUP_IOT, BOTH, 0730007},
    {"dra", M1_GROUP_IOT, M1_IN_MACRO, 0720063},
    {"dsc", M1_GROUP_IOT, 0, 0720050},
    {"dzm", M1_GROUP_MEMORY, BOTH | M1_WRITES, 0340000},
    {"eem", M1_GROUP_IOT, BOTH, 0724074},
    {"esm", M1_GROUP_IOT, BOTH, 0720055},
    {"gcf", M1_GROUP_IOT, 0, 0722127},
    {"glf", M1_GROUP_IOT, 0, 0722026},
    {"gpl", M1_GROUP_IOT, 0, 0722027},
    {"gpr", M1_GROUP_IOT, 0, 0720027},
    {"gsp", M1_GROUP_IOT, 0, 0720026},
    {"hlt", M1_GROUP_OPERATE, BOTH, 0760400},
    {"i", M1_GROUP_INDIRECT, BOTH, 0010000},
    {"idx", M1_GROUP_MEMORY, BOTH | M1_READS | M1_WRITES, 0440000},
    {"ioh", M1_GROUP_IOT, M1_IN_MACRO, 0730000},
    {"ior", M1_GROUP_MEMORY, BOTH | M1_READS, 0040000},
    {"iot", M1_GROUP_IOT, BOTH, 0720000},
    {"isb", M1_GROUP_IOT, 0, 0720052},
    {"isp", M1_GROUP_MEMORY, BOTH | M1_READS | M1_WRITES | M1_MAY_SKIP, 0460000},
    {"jda", M1_GROUP_MEMORY, BOTH | M1_WRITES | M1_JUMPS | M1_RETURNS, 0170000},
    {"jmp", M1_GROUP_MEMORY, BOTH | M1_JUMPS, 0600000},
    {"jsp", M1_GROUP_MEMORY, BOTH | M1_JUMPS | M1_RETURNS, 0620000},
    {"lac", M1_GROUP_MEMORY, BOTH | M1_READS, 0200000},
    {"lai", M1_GROUP_OPERATE, M1_IN_MACRO, 0760040},
    {"lap", M1_GROUP_OPERATE, M1_IN_MACRO, 0760300},
    {"lat", M1_GROUP_OPERATE, BOTH, 0762200},
    {"law", M1_GROUP_LAW, BOTH, 0700000},
    {"lem", M1_GROUP_IOT, BOTH, 0720074},
    {"lia", M1_GROUP_OPERATE, M1_IN_MACRO, 0760020},
    {"lio", M1_GROUP_MEMORY, BOTH | M1_READS, 0220000},
    {"lsm", M1_GROUP_IOT, BOTH, 0720054},
    {"mul", M1_GROUP_MEMORY, BOTH | M1_READS, 0540000},
    {"mus", M1_GROUP_MEMORY, BOTH | M1_READS | M1_ALIAS, 0540000},
    {"nop", M1_GROUP_OPERATE, BOTH, 0760000},
    {"opr", M1_GROUP_OPERATE, BOTH, 0760000},
    {"ppa", M1_GROUP_IOT, BOTH, 0730005},
    {"ppb", M1_GROUP_IOT, BOTH, 0730006},
    {"ral", M1_GROUP_SHIFT, BOTH, 0661000},
    {"rar", M1_GROUP_SHIFT, BOTH, 0671000},
    {"rcl", M1_GROUP_SHIFT, BOTH, 0663000},
    {"rcr", M1_GROUP_SHIFT, BOTH, 0673000},
    {"ril", M1_GROUP_SHIFT, BOTH, 0662000},
    {"rir", M1_GROUP_SHIFT, BOTH, 0672000},
    {"rpa", M1_GROUP_IOT, BOTH, 0730001},
    {"rpb", M1_GROUP_IOT, BOTH, 0730002},
    {"rrb", M1_GROUP_IOT, BOTH, 0720030},
    {"sad", M1_GROUP_MEMORY, BOTH | M1_READS | M1_MAY_SKIP, 0500000},
    {"sal", M1_GROUP_SHIFT, BOTH, 0665000},
    {"sar", M1_GROUP_SHIFT, BOTH, 0675000},
    {"sas", M1_GROUP_MEMORY, BOTH | M1_READS | M1_MAY_SKIP, 0520000},
    {"scl", M1_GROUP_SHIFT, BOTH, 0667000},
    {"scr", M1_GROUP_SHIFT, BOTH, 0677000},
    {"sdb", M1_GROUP_IOT, 0, 0722007},
    {"sft", M1_GROUP_SHIFT, M1_IN_MACRO, 0660000},
    {"sil", M1_GROUP_SHIFT, BOTH, 0666000},
    {"sir", M1_GROUP_SHIFT, BOTH, 0676000},
    {"skip", M1_GROUP_SKIP, M1_IN_SIMTOOLS | M1_ALIAS, 0640000},
    {"skp", M1_GROUP_SKIP, BOTH, 0640000},
    {"sma", M1_GROUP_SKIP, BOTH, 0640400},
    {"sni", M1_GROUP_SKIP, M1_IN_MACRO, 0644000},
    {"spa", M1_GROUP_SKIP, BOTH, 0640200},
    {"spi", M1_GROUP_SKIP, BOTH, 0642000},
    {"spq", M1_GROUP_SKIP, M1_IN_MACRO, 0650500},
    {"stf", M1_GROUP_OPERATE, BOTH, 0760010},
    {"sub", M1_GROUP_MEMORY, BOTH | M1_READS, 0420000},
    {"swp", M1_GROUP_OPERATE, M1_IN_MACRO, 0760060},
    {"sza", M1_GROUP_SKIP, BOTH, 0640100},
    {"szf", M1_GROUP_SKIP, BOTH, 0640000},
    {"szi", M1_GROUP_SKIP, 0, 0654000},
    {"szm", M1_GROUP_SKIP, M1_IN_MACRO, 0640500},
    {"szo", M1_GROUP_SKIP, BOTH, 0641000},
    {"szs", M1_GROUP_SKIP, BOTH, 0640000},
    {"tyi", M1_GROUP_IOT, BOTH, 0720004},
    {"tyo", M1_GROUP_IOT, BOTH, 0730003},
    {"xct", M1_GROUP_MEMORY, BOTH | M1_READS, 0100000},
    {"xor", M1_GROUP_MEMORY, BOTH | M1_READS, 0060000},
    {"xx", M1_GROUP_OPERATE, BOTH | M1_ALIAS, 0760400},
};

const size_t m1_instruction_count = M1_COUNT(m1_instructions);

M1Group m1_instruction_group(M1Word word) {
    switch (word & M1_OPCODE_MASK) {
    case 0000000:
    case 0120000:
    case 0140000:
    case 0360000:
    case 0740000:
        return M1_GROUP_NONE;
    case M1_OP_SKP:
        return M1_GROUP_SKIP;
    case M1_OP_SFT:
        return M1_GROUP_SHIFT;
    case M1_OP_LAW:
        return M1_GROUP_LAW;
    case M1_OP_IOT:
        return M1_GROUP_IOT;
    case M1_OP_OPR:
        return M1_GROUP_OPERATE;
    default:
        return M1_GROUP_MEMORY;
    }
}

const M1Instruction *m1_instruction_memory(M1Word word) {
    // jda is cal with the indirect bit.
    M1Word opcode = word & M1_OPCODE_MASK;
    opcode |= opcode == M1_OP_CAL ? word & M1_INDIRECT : 0;
    for (size_t i = 0; i < m1_instruction_count; i++) {
        const M1Instruction *row = &m1_instructions[i];
        if (row->word == opcode && row->group == M1_GROUP_MEMORY && !(row->flags & M1_ALIAS)) {
            return row;
        }
    }
    return NULL;
}

bool m1_instruction_uses_quotient(M1Word word) {
    M1Word opcode = word & M1_OPCODE_MASK;
    return (opcode >= M1_OP_DAC && opcode <= M1_OP_DIO) || opcode == M1_OP_ADD ||
           opcode == M1_OP_SUB || (opcode >= M1_OP_SAD && opcode <= M1_OP_MUL) ||
           opcode == M1_OP_SFT;
}

bool m1_instruction_is_negative_number(M1Word word) {
    const M1Word cli_lat_hlt = 06400;
    return word >= (M1_OP_OPR | M1_INDIRECT) && word & cli_lat_hlt;
}
