// The one table of the PDP-1's instructions and other permanent symbols, for the assembler, the
// disassembler and the warnings.

#ifndef M1_PDP1_INSTRUCTIONS_H
#define M1_PDP1_INSTRUCTIONS_H

#include "base/buffer.h"
#include "pdp1/word.h"

#define M1_OP_AND 0020000U
#define M1_OP_IOR 0040000U
#define M1_OP_XOR 0060000U
#define M1_OP_XCT 0100000U
#define M1_OP_CAL 0160000U
#define M1_OP_JDA 0170000U
#define M1_OP_LAC 0200000U
#define M1_OP_LIO 0220000U
#define M1_OP_DAC 0240000U
#define M1_OP_DAP 0260000U
#define M1_OP_DIO 0320000U
#define M1_OP_DZM 0340000U
#define M1_OP_ADD 0400000U
#define M1_OP_SUB 0420000U
#define M1_OP_IDX 0440000U
#define M1_OP_ISP 0460000U
#define M1_OP_SAD 0500000U
#define M1_OP_SAS 0520000U
#define M1_OP_MUL 0540000U
#define M1_OP_DIV 0560000U
#define M1_OP_JMP 0600000U
#define M1_OP_JSP 0620000U
#define M1_OP_SKP 0640000U
#define M1_OP_SZO 0641000U
#define M1_OP_SFT 0660000U
#define M1_OP_LAW 0700000U
#define M1_OP_IOT 0720000U
#define M1_OP_OPR 0760000U
#define M1_OP_CLA 0760200U
#define M1_OP_HLT 0760400U

// What each bit of an operate instruction does. A name such as `cla` is the opcode and one of them.
enum {
    M1_OPR_CMI = 010000,
    M1_OPR_CLI = 04000,
    M1_OPR_TEST_WORD = 02000, // `lat` is this and `cla`.
    M1_OPR_CMA = 01000,
    M1_OPR_HLT = 0400,
    M1_OPR_CLA = 0200,
    M1_OPR_RETURN_WORD = 0100, // `lap` is this and `cla`.
    M1_OPR_LAI = 040,
    M1_OPR_LIA = 020,
    M1_OPR_SET_FLAG = 010,
    M1_OPR_FLAG = 07,
};

// The registers that a shift moves.
enum { M1_SHIFT_AC = 01000, M1_SHIFT_IO = 02000, M1_SHIFT_BOTH = M1_SHIFT_AC | M1_SHIFT_IO };

typedef enum {
    M1_GROUP_NONE, // an illegal opcode
    M1_GROUP_MEMORY,
    M1_GROUP_LAW,
    M1_GROUP_SHIFT,
    M1_GROUP_SKIP,
    M1_GROUP_OPERATE,
    M1_GROUP_IOT,
    M1_GROUP_COUNT,    // 1s to 9s
    M1_GROUP_INDIRECT, // i
} M1Group;

enum {
    M1_IN_MACRO = 1,    // DEC's MACRO has the name
    M1_IN_SIMTOOLS = 2, // simtools macro1 has it
    M1_ALIAS = 4,       // another name is the usual one for this word
    M1_READS = 8,       // of a memory instruction and its operand
    M1_WRITES = 16,
    M1_JUMPS = 32,
    M1_RETURNS = 64, // a jump that leaves a return address
    M1_MAY_SKIP = 128,
};

typedef struct {
    char name[6];
    uint8_t group; // an M1Group
    uint8_t flags;
    M1Word word;
    const char *summary; // one sentence, in which Y is the operand's word in core and N a number
} M1Instruction;

// The rows are in the order of their names, on which m1_instruction_named relies.
extern const M1Instruction m1_instructions[];
extern const size_t m1_instruction_count;

// The row of a name, in either case, or NULL.
const M1Instruction *m1_instruction_named(const char *name, size_t length);

// The row that has the usual name of exactly this word in a group, or NULL.
const M1Instruction *m1_instruction_of(M1Group group, M1Word word);

// Times in microseconds. Most instructions take one or two cycles of core. The times of mul and div
// vary with the data, and these are the means.
enum { M1_CYCLE = 5, M1_MUL_TIME = 20, M1_DIV_TIME = 35, M1_REFUSED_DIV_TIME = 12 };

// Returns the microseconds that a word takes, with one level of indirection if it has `i`. A wait
// for a device and the target of an xct are left out. `takes_steps` means mus and dis.
unsigned m1_instruction_time(M1Word word, bool takes_steps);

// Appends one line with no newline, as "lac: 200000, 10 us. Loads AC from Y."
void m1_instruction_describe(M1Buffer *out, const M1Instruction *row);

// The group that the machine would execute a word in.
static inline M1Group m1_instruction_group(M1Word word) {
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

// Returns whether an instruction goes on with the result of a division. Such a word does not belong
// straight after `div`, which executes the next word only if it overflows.
bool m1_instruction_uses_quotient(M1Word word);

// The row of a word's memory instruction, or NULL if it is in another group.
const M1Instruction *m1_instruction_memory(M1Word word);

// The flags of each memory instruction by its first six bits, for those who ask of every word.
typedef struct {
    uint8_t flags[0100];
} M1Effects;

M1Effects m1_instruction_effects(void);

static inline unsigned m1_effects_flags(const M1Effects *effects, M1Word word) {
    return effects->flags[word / M1_INDIRECT];
}

// Small negative numbers have the opcode of `cmi`. Returns whether a word is much likelier to be
// one of those, since it has bits too that make little sense beside `cmi`.
bool m1_instruction_is_negative_number(M1Word word);

#endif
