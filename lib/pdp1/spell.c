// A word is spelt with the names of the instruction table, by a function for each group. A spelling
// is faithful if it has the word's value, says what the machine would do, and draws no warning from
// the assembler. Each function returns false if it finds none.

#include "pdp1/spell.h"

#include "pdp1/instructions.h"

enum {
    FLAG = 07,
    SWITCH = 070,
    DEVICE = 077,
    DEVICE_OPTIONS = 03700,
    COMPLETION = 04000, // the device is to signal when it is done
    DISPLAY = 07,
};

// Appends the usual name of a word in a group, if it has one.
static bool put_name(M1Buffer *out, M1Group group, M1Word word) {
    const M1Instruction *row = m1_instruction_of(group, word);
    m1_buffer_text(out, row ? row->name : "");
    return row;
}

static void put_indirect(M1Buffer *out, M1Word word) {
    m1_buffer_text(out, word & M1_INDIRECT ? " i" : "");
}

static void put_operand(M1Buffer *out, M1Word operand) {
    if (operand) {
        m1_buffer_char(out, ' ');
        m1_buffer_octal(out, operand, 1);
    }
}

bool m1_spell_operation(M1Buffer *out, M1Word word) {
    const M1Instruction *row = m1_instruction_group(word) == M1_GROUP_LAW
                                   ? m1_instruction_of(M1_GROUP_LAW, M1_OP_LAW)
                                   : m1_instruction_memory(word);
    if (!row) {
        return false;
    }
    m1_buffer_text(out, row->name);
    put_indirect(out, word - row->word);
    m1_buffer_char(out, ' ');
    return true;
}

static bool spell_shift(M1Buffer *out, M1Word word) {
    M1Word count = word & M1_SHIFT_COUNT_MASK;
    if (!(word & M1_SHIFT_BOTH) || !put_name(out, M1_GROUP_SHIFT, word - count)) {
        return false;
    }
    m1_buffer_text(out, count ? " " : "");
    return !count || put_name(out, M1_GROUP_COUNT, count);
}

// A skip or operate instruction, as it is put together from the names of its bits.
typedef struct {
    M1Buffer *out;
    M1Word opcode;
    M1Word left; // the bits that no part has yet
    unsigned parts;
} Sum;

// The `i` of a skip follows its last name, since it turns the whole test round.
static void add_part(Sum *sum, const char *name, M1Word bits, M1Word operand) {
    m1_buffer_text(sum->out, sum->parts++ ? " " : "");
    m1_buffer_text(sum->out, name);
    if (sum->opcode == M1_OP_SKP && !(sum->left & ~bits & M1_ADDRESS_MASK)) {
        put_indirect(sum->out, sum->left);
        bits |= M1_INDIRECT;
    }
    put_operand(sum->out, operand);
    sum->left &= ~bits;
}

static void add_named_bits(Sum *sum, const uint16_t *choices, size_t count) {
    for (size_t i = 0; i < count; i++) {
        M1Word word = sum->opcode | choices[i];
        if ((sum->left & choices[i]) == choices[i]) {
            add_part(sum, m1_instruction_of(m1_instruction_group(word), word)->name, choices[i], 0);
        }
    }
}

// Each part brought the opcode with it, and only one is wanted.
static bool end_sum(Sum *sum, const char *minus_opcode) {
    for (unsigned i = 1; i < sum->parts; i++) {
        m1_buffer_text(sum->out, minus_opcode);
    }
    return !sum->left;
}

static bool spell_skip(M1Buffer *out, M1Word word) {
    static const uint16_t tests[] = {0400, 0200, 0100, 01000, 02000, 04000};
    if (word == (M1_OP_SKP | M1_INDIRECT | 04000)) {
        return put_name(out, M1_GROUP_SKIP, word); // szi, which is `sni i`
    }
    Sum sum = {out, M1_OP_SKP, word - M1_OP_SKP, 0};
    add_named_bits(&sum, tests, M1_COUNT(tests));
    if (word & SWITCH) {
        add_part(&sum, "szs", SWITCH, word & SWITCH);
    }
    if (word & FLAG) {
        add_part(&sum, "szf", FLAG, word & FLAG);
    }
    if (!sum.parts) {
        add_part(&sum, "skp", 0, 0);
    }
    return end_sum(&sum, "-skp");
}

static bool spell_operate(M1Buffer *out, M1Word word) {
    // The names that include cla come before it.
    static const uint16_t steps[] = {02200,  0300, 01200, 0200, 04000, 01000,
                                     010000, 060,  040,   020,  0400};
    Sum sum = {out, M1_OP_OPR, word - M1_OP_OPR, 0};
    add_named_bits(&sum, steps, M1_COUNT(steps));
    if (word & (M1_OPR_SET_FLAG | FLAG)) {
        add_part(&sum, word & M1_OPR_SET_FLAG ? "stf" : "clf", M1_OPR_SET_FLAG | FLAG, word & FLAG);
    }
    if (!sum.parts) {
        add_part(&sum, sum.left ? "opr" : "nop", M1_ADDRESS_MASK, word & M1_ADDRESS_MASK);
    }
    return end_sum(&sum, "-opr");
}

// Returns the middle bits of an iot where they are its operand. Mostly they choose the device.
static M1Word options_of(M1Word word) {
    enum { DSC = 050, ISB = 052, CHANNEL = 01700, NO_POINT = 02000 };
    M1Word device = word & DEVICE;
    if (device == DISPLAY) {
        bool is_sdb = (word & (M1_INDIRECT | COMPLETION | NO_POINT)) == NO_POINT;
        return word & DEVICE_OPTIONS & (is_sdb ? ~(M1Word)NO_POINT : M1_WORD_MASK);
    }
    return device >= DSC && device <= ISB ? word & CHANNEL : 0;
}

static bool spell_iot(M1Buffer *out, M1Word word) {
    M1Word options = options_of(word);
    M1Word plain = word - options;
    if (put_name(out, M1_GROUP_IOT, plain)) {
        put_operand(out, options);
        return true;
    }
    if ((word & DEVICE) && put_name(out, M1_GROUP_IOT, plain ^ M1_INDIRECT)) {
        m1_buffer_text(out, word & M1_INDIRECT ? " i" : "-i");
    } else if ((word & DEVICE) && (word & (M1_INDIRECT | COMPLETION)) == COMPLETION &&
               put_name(out, M1_GROUP_IOT, plain + COMPLETION)) {
        m1_buffer_text(out, "-4000");
    } else {
        m1_buffer_text(out, "iot");
        put_indirect(out, word);
        options = word & M1_ADDRESS_MASK;
    }
    put_operand(out, options);
    return true;
}

static bool spell(M1Buffer *out, uint32_t address, M1Word word, const M1AddressNames *names) {
    M1Group group = m1_instruction_group(word);
    switch (group) {
    case M1_GROUP_MEMORY:
    case M1_GROUP_LAW:
        m1_spell_operation(out, word);
        if (word == M1_OP_CAL) { // which takes no address
            out->count--;
            return true;
        }
        uint32_t operand = m1_address_operand(address, word);
        if (group == M1_GROUP_MEMORY && m1_symbols_near(names, operand)) {
            m1_symbols_show_address(out, names, operand);
        } else {
            m1_buffer_octal(out, word & M1_ADDRESS_MASK, 1);
        }
        return true;
    case M1_GROUP_SHIFT:
        return spell_shift(out, word);
    case M1_GROUP_SKIP:
        return spell_skip(out, word);
    case M1_GROUP_OPERATE:
        return !m1_instruction_is_negative_number(word) && spell_operate(out, word);
    case M1_GROUP_IOT:
        return spell_iot(out, word);
    default:
        return false;
    }
}

bool m1_spell_word_at(M1Buffer *out, uint32_t address, M1Word word, const M1AddressNames *names) {
    size_t before = out->count;
    if (spell(out, address, word, names)) {
        return true;
    }
    out->count = before;
    m1_buffer_octal(out, word, 6);
    return false;
}
