// A trace has millions of these lines, so they are made without printf.

#include "script/describe.h"

#include "pdp1/instructions.h"
#include "pdp1/spell.h"

enum { WORD_COLUMN = 18, SPELLING_WIDTH = 18, TIME_WIDTH = 10, JUMPS_SHOWN = 6 };

const M1Event *m1_describe_origin(const M1Program *program, uint32_t address) {
    return address < M1_CORE_WORDS ? program->origins[address] : NULL;
}

M1Span m1_describe_span(const M1Program *program, uint32_t address) {
    const M1Event *origin = m1_describe_origin(program, address);
    return origin ? m1_diag_outermost(origin->span, origin->frame) : (M1Span){0};
}

void m1_describe_tab(M1Buffer *out, size_t start, size_t column) {
    size_t width = out->count - start;
    m1_buffer_fill(out, ' ', width < column ? column - width : 1);
}

// A constant has nothing to do with the nearest tag.
static bool is_constant(const M1Program *program, uint32_t address) {
    const M1Symbol *symbol = m1_symbols_near(&program->names, address);
    return address < M1_CORE_WORDS && program->image.use[address] == M1_USE_CONSTANT &&
           !(symbol && symbol->value == address);
}

static bool has_name(const M1Program *program, uint32_t address) {
    return m1_symbols_near(&program->names, address) && !is_constant(program, address);
}

void m1_describe_address(M1Buffer *out, const M1Program *program, uint32_t address) {
    bool is_named = has_name(program, address);
    if (is_named) {
        m1_symbols_show_address(out, &program->names, address);
        m1_buffer_text(out, " (");
    }
    m1_buffer_octal(out, address, 4);
    m1_buffer_text(out, is_named ? ")" : "");
}

void m1_describe_instruction(M1Buffer *out, const M1Session *session, uint32_t address) {
    const M1Word *core = session->machine.core;
    uint32_t operand = core[address] & M1_ADDRESS_MASK;
    if (address >= M1_CORE_WORDS) {
        m1_spell_word(out, core[address], NULL);
    } else if (m1_instruction_group(core[address]) == M1_GROUP_MEMORY &&
               is_constant(session->program, operand)) {
        m1_spell_operation(out, core[address]);
        m1_buffer_char(out, '(');
        m1_buffer_octal(out, core[operand], 1);
    } else {
        m1_spell_word(out, core[address], &session->program->names);
    }
}

static void begin_word(M1Buffer *out, const M1Session *session, uint32_t address) {
    size_t start = out->count;
    m1_buffer_octal(out, address, 4);
    m1_buffer_char(out, ' ');
    if (has_name(session->program, address)) {
        m1_symbols_show_address(out, &session->program->names, address);
    }
    m1_describe_tab(out, start, WORD_COLUMN);
    m1_buffer_octal(out, session->machine.core[address], 6);
    m1_buffer_text(out, "  ");
    start = out->count;
    m1_describe_instruction(out, session, address);
    m1_describe_tab(out, start, SPELLING_WIDTH);
}

static void end_word(M1Buffer *out, const M1Session *session, uint32_t address) {
    M1Span span = m1_describe_span(session->program, address);
    if (span.start) {
        M1Bytes *shown = &session->source_lines[address];
        if (!shown->size) {
            M1Buffer text = {.arena = out->arena};
            m1_source_show_line(&text, m1_source_place(session->program->sources, span));
            *shown = m1_buffer_bytes(&text);
        }
        m1_buffer_append(out, shown->data, shown->size);
    }
    while (out->items[out->count - 1] == ' ') {
        out->count--;
    }
    m1_buffer_char(out, '\n');
}

void m1_describe_word(M1Buffer *out, const M1Session *session, uint32_t address) {
    begin_word(out, session, address);
    end_word(out, session, address);
}

static void show_register(M1Buffer *out, const char *name, M1Word value, unsigned digits) {
    m1_buffer_text(out, name);
    m1_buffer_put_octal(m1_buffer_extend(out, digits), value, digits);
}

void m1_describe_state(M1Buffer *out, const M1Session *session) {
    const M1Machine *machine = &session->machine;
    m1_buffer_decimal(out, machine->time, TIME_WIDTH);
    m1_buffer_text(out, "us  ");
    begin_word(out, session, machine->pc);
    show_register(out, "ac ", machine->ac, 6);
    show_register(out, " io ", machine->io, 6);
    show_register(out, " ov ", machine->overflow, 1);
    show_register(out, " pf ", machine->flags, 2);
    m1_buffer_text(out, "  ");
    end_word(out, session, machine->pc);
}

// A loop counts as one jump.
void m1_describe_jumps(M1Buffer *out, const M1Session *session) {
    const M1Machine *machine = &session->machine;
    M1Jump shown[JUMPS_SHOWN];
    size_t count = 0;
    for (uint32_t back = 1;
         back <= machine->jump_count && back <= M1_MACHINE_JUMPS && count < JUMPS_SHOWN; back++) {
        M1Jump jump = machine->jumps[(machine->jump_count - back) % M1_MACHINE_JUMPS];
        if (!count || jump.from != shown[count - 1].from || jump.to != shown[count - 1].to) {
            shown[count++] = jump;
        }
    }
    while (count--) {
        m1_symbols_show_address(out, &session->program->names, shown[count].from);
        m1_buffer_text(out, " -> ");
        m1_symbols_show_address(out, &session->program->names, shown[count].to);
        m1_buffer_text(out, count ? ", " : "");
    }
}

void m1_describe_end(M1Buffer *out, const M1Session *session, M1End end) {
    static const char *const reasons[] = {
        [M1_END_TIME] = "time was up at ",          [M1_END_STEPS] = "the steps were done at ",
        [M1_END_ARRIVAL] = "arrived at ",           [M1_END_CHANGE] = "the word was changed at ",
        [M1_END_TYPED] = "the text was typed at ",  [M1_END_BREAKPOINT] = "met a breakpoint at ",
        [M1_END_INTERRUPT] = "was interrupted at ", [M1_END_HALT] = "halted at ",
        [M1_END_FAULT] = "could not go on at ",
    };
    const M1Machine *machine = &session->machine;
    bool is_behind = end >= M1_END_HALT || end == M1_END_CHANGE || machine->is_waiting;
    m1_buffer_text(out, reasons[end]);
    m1_describe_address(out, session->program, is_behind ? machine->last_address : machine->pc);
}

void m1_describe_core(M1Buffer *out, const M1Machine *machine) {
    uint32_t end = machine->has_extended ? M1_MACHINE_WORDS : M1_CORE_WORDS;
    while (end > M1_CORE_WORDS && !machine->core[end - 1] && !machine->writers[end - 1]) {
        end--;
    }
    for (uint32_t address = 0; address <= ((end - 1) | M1_ADDRESS_MASK); address++) {
        m1_buffer_octal(out, address, 4);
        show_register(out, " ", machine->core[address], 6);
        m1_buffer_char(out, '\n');
    }
}
