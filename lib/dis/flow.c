// The flow is followed first where the instructions say that it goes. But PDP-1 programs reach much
// of their code through addresses that they compute, so what is left is then searched for runs that
// are too much like code to be anything else. A wrong guess changes how a word is spelt, never its
// value.

#include "dis/flow.h"

enum {
    OPERATION = M1_OPCODE_MASK | M1_INDIRECT,
    CAL_ADDRESS = 0100, // `cal` is `jda 100`
    CONVINCING_RUN = 5,
    MOST_ARGUMENTS = 4,
};

typedef struct {
    M1Flow *flow;
    uint32_t *pending; // the addresses that have been reached, and not yet looked at
    size_t pending_count;
    bool is_guessing;
} Tracer;

static bool is_instruction(const M1Flow *flow, uint32_t address) {
    if (!m1_image_loads(flow->image, address)) {
        return false;
    }
    M1Word word = flow->image->words[address];
    return m1_instruction_group(word) != M1_GROUP_NONE && !m1_instruction_is_negative_number(word);
}

// The instruction under an `xct` may be a skip.
static bool may_skip(const M1Flow *flow, uint32_t address) {
    M1Word word = flow->image->words[address];
    if ((word & OPERATION) == M1_OP_XCT) {
        word = flow->image->words[m1_address_operand(address, word)];
    }
    return m1_instruction_group(word) == M1_GROUP_SKIP ||
           (m1_effects_flags(&flow->effects, word) & M1_MAY_SKIP);
}

bool m1_flow_ends_at(const M1Flow *flow, uint32_t address) {
    const M1Word *words = flow->image->words;
    return (words[address] & M1_OPCODE_MASK) == M1_OP_JMP &&
           !(address && is_instruction(flow, address - 1) && may_skip(flow, address - 1));
}

static void reach(Tracer *tracer, uint32_t address) {
    M1Flow *flow = tracer->flow;
    if (m1_image_loads(flow->image, address) && !(flow->marks[address] & M1_FLOW_TRACED)) {
        flow->marks[address] |= M1_FLOW_TRACED;
        tracer->pending[tracer->pending_count++] = address;
    }
}

static void follow_jump(Tracer *tracer, uint32_t target, unsigned flags) {
    if (flags & M1_RETURNS) {
        tracer->flow->marks[target] |= M1_FLOW_CALLED;
    }
    if (flags & M1_WRITES) {
        reach(tracer, target + 1);
    } else if (target & M1_ADDRESS_MASK) { // a jump to 0 is waiting for its address
        reach(tracer, target);
    }
}

// A pointer is the only way into another field. Within one, it is mostly set as the program runs,
// so what it holds on the tape is only a hint.
static void follow_pointer(Tracer *tracer, M1Word pointer, unsigned flags) {
    M1Flow *flow = tracer->flow;
    if (pointer < flow->image->end) {
        flow->marks[pointer] |= M1_FLOW_LAW;
        if (flow->is_extended) {
            follow_jump(tracer, pointer, flags);
        }
    }
}

static void mark_operand(Tracer *tracer, uint32_t address) {
    M1Flow *flow = tracer->flow;
    M1Word word = flow->image->words[address];
    unsigned flags = m1_effects_flags(&flow->effects, word);
    uint32_t operand = m1_address_operand(address, word);
    if ((word & OPERATION) == M1_OP_LAW) {
        flow->marks[operand] |= M1_FLOW_LAW;
    } else if (flags && (word & M1_INDIRECT) && (word & OPERATION) != M1_OP_JDA) {
        flow->marks[operand] |= M1_FLOW_POINTER;
        if (flags & M1_JUMPS) {
            follow_pointer(tracer, flow->image->words[operand], flags);
        }
    } else if (flags & M1_JUMPS) {
        bool is_cal = (word & OPERATION) == M1_OP_CAL;
        follow_jump(tracer, is_cal ? m1_address_operand(address, CAL_ADDRESS) : operand, flags);
    } else if ((word & OPERATION) == M1_OP_XCT) {
        flow->marks[operand] |= is_instruction(flow, operand) ? M1_FLOW_CODE : 0;
    } else {
        flow->marks[operand] |= flags & M1_READS ? M1_FLOW_READ : 0;
        flow->marks[operand] |= flags & M1_WRITES ? M1_FLOW_WRITTEN : 0;
    }
}

// A subroutine may take arguments from the words after its call, and return past them.
static uint32_t return_address(const M1Flow *flow, uint32_t call) {
    for (uint32_t address = call + 1; address <= call + 1 + MOST_ARGUMENTS; address++) {
        if (is_instruction(flow, address)) {
            return address;
        }
    }
    return call + 1;
}

static void trace_from(Tracer *tracer, uint32_t start) {
    M1Flow *flow = tracer->flow;
    for (reach(tracer, start); tracer->pending_count;) {
        uint32_t address = tracer->pending[--tracer->pending_count];
        if (!is_instruction(flow, address)) {
            // Room for an instruction that the program puts together.
            if (flow->marks[address] & M1_FLOW_WRITTEN) {
                reach(tracer, address + 1);
            }
            continue;
        }
        M1Word word = flow->image->words[address];
        flow->marks[address] |= tracer->is_guessing ? M1_FLOW_CODE : M1_FLOW_CODE | M1_FLOW_SURE;
        mark_operand(tracer, address);
        if (m1_effects_flags(&flow->effects, word) & M1_RETURNS) {
            reach(tracer, return_address(flow, address));
        } else if ((word & M1_OPCODE_MASK) != M1_OP_JMP) {
            reach(tracer, address + 1);
        }
        if (may_skip(flow, address)) {
            reach(tracer, address + 2);
        }
    }
}

// Whether the instructions from an address run on to a jump or into known code, and something more
// speaks for them. If not, *end is where the run broke off, and no run from within it does better.
static bool looks_like_code(const M1Flow *flow, uint32_t start, uint32_t *end) {
    for (*end = start; is_instruction(flow, *end); ++*end) {
        bool joins = flow->marks[*end] & M1_FLOW_TRACED;
        if (!joins && !m1_flow_ends_at(flow, *end)) {
            continue;
        }
        uint32_t target = m1_address_operand(*end, flow->image->words[*end]);
        bool is_long = *end - start + 1 >= CONVINCING_RUN;
        if (joins || !is_instruction(flow, target)) {
            return is_long || (flow->marks[start] & M1_FLOW_LAW);
        }
        return is_long || (flow->marks[start] & M1_FLOW_LAW) || target == *end ||
               (flow->marks[target] & M1_FLOW_CODE) ||
               (start && (flow->marks[start - 1] & M1_FLOW_CODE));
    }
    return false;
}

static bool guess_entries(Tracer *tracer) {
    const M1Flow *flow = tracer->flow;
    const unsigned known = M1_FLOW_TRACED | M1_FLOW_READ | M1_FLOW_POINTER;
    bool found = false;
    for (uint32_t address = 0; address < flow->image->end; address++) {
        uint32_t end = address;
        if (flow->marks[address] & known) {
            continue;
        }
        if (looks_like_code(flow, address, &end)) {
            trace_from(tracer, address);
            found = true;
        } else if (!is_instruction(flow, end)) {
            address = end;
        }
    }
    return found;
}

const M1Flow *m1_flow_trace(M1Arena *arena, const M1Image *image) {
    enum { MOST_ROUNDS = 3 }; // each guess may speak for others
    M1Flow *flow = M1_NEW(arena, M1Flow, 1);
    *flow = (M1Flow){.image = image,
                     .is_extended = image->extend_mode || image->end > M1_FIELD_WORDS,
                     .effects = m1_instruction_effects(),
                     .marks = M1_NEW(arena, uint8_t, image->end)};
    Tracer tracer = {.flow = flow, .pending = M1_NEW(arena, uint32_t, image->end)};
    if (image->has_start) {
        trace_from(&tracer, image->start);
    }
    tracer.is_guessing = true;
    for (int round = 0; round < MOST_ROUNDS && guess_entries(&tracer); round++) {
    }
    return flow;
}
