// All that is said of a word of core is put together from the same few columns: its address and
// name, the word, its spelling and its source line. A trace has millions of such lines, so they are
// made without printf.

#include "session/describe.h"

#include "base/text.h"
#include "dis/flow.h"
#include "pdp1/instructions.h"
#include "pdp1/spell.h"

enum { WORD_COLUMN = 18, SPELLING_WIDTH = 18, TIME_WIDTH = 10, JUMPS_SHOWN = 6 };

M1Span m1_describe_span(const M1Program *program, uint32_t address) {
    const M1Event *origin = m1_program_origin(program, address);
    return origin ? m1_diag_outermost(origin->span, origin->frame) : (M1Span){0};
}

void m1_describe_tab(M1Buffer *out, size_t start, size_t column) {
    size_t width = out->count - start;
    m1_buffer_fill(out, ' ', width < column ? column - width : 1);
}

// A constant has nothing to do with the nearest tag.
static bool is_constant(const M1Program *program, uint32_t address) {
    return m1_image_use(&program->image, address) == M1_USE_CONSTANT &&
           !m1_symbols_at(&program->names, address);
}

// A variable that belongs to one call of a macro is no symbol, and has nothing to do with the
// nearest one. Returns the event that made such a variable, or NULL for any other word.
static const M1Event *variable_of_call(const M1Program *program, uint32_t address) {
    const M1Event *variable = M1_TABLE_GET(&program->variables, address);
    return variable && !m1_symbols_at(&program->names, variable->address) ? variable : NULL;
}

// Appends the name of an address, if it has one, and returns whether it has.
static bool show_name(M1Buffer *out, const M1Program *program, uint32_t address) {
    const M1Event *variable = variable_of_call(program, address);
    if (variable) {
        m1_text_show(out, m1_source_text(program->sources, variable->subject),
                     variable->subject.length);
        if (address > variable->address) {
            m1_buffer_char(out, '+');
            m1_buffer_octal(out, address - variable->address, 1);
        }
    } else if (m1_symbols_near(&program->names, address) && !is_constant(program, address)) {
        m1_symbols_show_address(out, &program->names, address);
    } else {
        return false;
    }
    return true;
}

M1Span m1_describe_home(const M1Program *program, uint32_t address) {
    M1Span span = m1_describe_span(program, address);
    const M1Event *variable = variable_of_call(program, address);
    if (span.start || variable) {
        return span.start ? span : variable->subject;
    }
    const M1Symbol *symbol = m1_symbols_near(&program->names, address);
    bool is_named = symbol && (symbol->value == address ||
                               m1_image_use(&program->image, address) != M1_USE_FREE);
    return is_named ? symbol->span : span;
}

void m1_describe_address(M1Buffer *out, const M1Program *program, uint32_t address) {
    bool is_named = show_name(out, program, address);
    m1_buffer_text(out, is_named ? " (" : "");
    m1_buffer_octal(out, address, 4);
    m1_buffer_text(out, is_named ? ")" : "");
}

void m1_describe_instruction(M1Buffer *out, const M1Session *session, uint32_t address) {
    const M1Word *core = session->machine.core;
    uint32_t operand = m1_address_operand(address, core[address]);
    bool has_operand = m1_instruction_group(core[address]) == M1_GROUP_MEMORY;
    if (has_operand && is_constant(session->program, operand)) {
        m1_spell_operation(out, core[address]);
        m1_buffer_char(out, '(');
        m1_buffer_octal(out, core[operand], 1);
    } else if (has_operand && variable_of_call(session->program, operand)) {
        m1_spell_operation(out, core[address]);
        show_name(out, session->program, operand);
    } else {
        m1_spell_word_at(out, address, core[address], &session->program->names);
    }
}

const char *m1_describe_place(const M1Session *session, uint32_t address) {
    M1Buffer text = {.arena = session->line.arena};
    m1_describe_address(&text, session->program, address);
    return m1_buffer_string(&text);
}

const char *m1_describe_order(const M1Session *session, uint32_t address) {
    M1Buffer text = {.arena = session->line.arena};
    m1_describe_instruction(&text, session, address);
    return m1_buffer_format(text.arena, "'%s' at %s", m1_buffer_string(&text),
                            m1_describe_place(session, address));
}

void m1_describe_label(M1Buffer *out, const M1Program *program, uint32_t address) {
    size_t start = out->count;
    m1_buffer_octal(out, address, 4);
    m1_buffer_char(out, ' ');
    show_name(out, program, address);
    m1_describe_tab(out, start, WORD_COLUMN);
}

// Data is spelt as a signed decimal number, since its octal stands beside it.
static void begin_word(M1Buffer *out, const M1Session *session, uint32_t address, bool is_data) {
    M1Word word = session->machine.core[address];
    m1_describe_label(out, session->program, address);
    m1_buffer_octal(out, word, 6);
    m1_buffer_text(out, "  ");
    size_t start = out->count;
    if (is_data) {
        m1_buffer_text(out, m1_word_is_negative(word) ? "-" : "");
        m1_buffer_decimal(out, m1_word_is_negative(word) ? m1_word_negate(word) : word, 0);
        m1_buffer_char(out, '.');
    } else {
        m1_describe_instruction(out, session, address);
    }
    m1_describe_tab(out, start, SPELLING_WIDTH);
}

static void end_word(M1Buffer *out, M1Session *session, uint32_t address) {
    M1Span span = m1_describe_span(session->program, address);
    if (span.start) {
        M1Bytes *shown = &M1_TABLE_AT(session->line.arena, &session->source_lines, address);
        if (!shown->size) {
            M1Buffer text = {.arena = session->line.arena};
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

void m1_describe_word(M1Buffer *out, M1Session *session, uint32_t address) {
    begin_word(out, session, address, false);
    end_word(out, session, address);
}

// Follows the flow of control through core as it is now, with any code that the program has made.
static const M1Flow *trace_flow(M1Arena *arena, const M1Session *session) {
    const M1Machine *machine = &session->machine;
    M1Image *image = m1_image_new(arena);
    for (uint32_t address = 0; address < m1_machine_core_end(machine); address++) {
        if (machine->writers[address] || m1_image_loads(&session->program->image, address) ||
            machine->core[address]) {
            m1_image_store(image, address, machine->core[address]);
        }
    }
    image->has_start = true;
    image->start = machine->pc;
    return m1_flow_trace(arena, image);
}

// A word is code if it is about to be executed, or if the source gave it as an instruction and it
// still has that opcode. Where no source says what a word is, the flow of control decides.
void m1_describe_words(M1Buffer *out, M1Session *session, uint32_t first, uint32_t last) {
    const M1Program *program = session->program;
    M1Arena scratch = {.on_exhausted = out->arena->on_exhausted, .context = out->arena->context};
    const M1Flow *flow = NULL;
    for (uint32_t address = first; address <= last; address++) {
        const M1Event *origin = m1_program_origin(program, address);
        bool is_code = false;
        if (origin) {
            is_code = origin->is_instruction &&
                      !((origin->value ^ session->machine.core[address]) & M1_OPCODE_MASK);
        } else if (m1_image_use(&program->image, address) != M1_USE_VARIABLE) {
            flow = flow ? flow : trace_flow(&scratch, session);
            is_code = m1_flow_marks(flow, address) & M1_FLOW_CODE;
        }
        begin_word(out, session, address, !is_code && address != session->machine.pc);
        end_word(out, session, address);
    }
    m1_arena_free(&scratch);
}

static void show_register(M1Buffer *out, const char *name, M1Word value, unsigned digits) {
    m1_buffer_text(out, name);
    m1_buffer_put_octal(m1_buffer_extend(out, digits), value, digits);
}

void m1_describe_state(M1Buffer *out, M1Session *session) {
    const M1Machine *machine = &session->machine;
    m1_buffer_decimal(out, machine->time, TIME_WIDTH);
    m1_buffer_text(out, "us  ");
    begin_word(out, session, machine->pc, false);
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
        M1Jump jump = m1_machine_jump_back(machine, back);
        if (!count || jump.from != shown[count - 1].from || jump.to != shown[count - 1].to) {
            shown[count++] = jump;
        }
    }
    m1_buffer_text(out, count ? "the last jumps were " : "there has been no jump");
    while (count--) {
        m1_symbols_show_address(out, &session->program->names, shown[count].from);
        m1_buffer_text(out, " -> ");
        m1_symbols_show_address(out, &session->program->names, shown[count].to);
        m1_buffer_text(out, count ? ", " : "");
    }
}

// "n (0123) changed from 000001 to 000002 at "
static void describe_touch(M1Buffer *out, const M1Session *session) {
    const M1Touch *touch = &session->probe.touch;
    m1_describe_address(out, session->program, touch->address);
    show_register(out, touch->is_write ? " changed from " : " was read as ", touch->before, 6);
    if (touch->is_write) {
        show_register(out, " to ", session->machine.core[touch->address], 6);
    }
    m1_buffer_text(out, " at ");
}

void m1_describe_end(M1Buffer *out, const M1Session *session, M1RunEnd end) {
    static const char *const reasons[] = {
        [M1_END_TIME] = "time was up at ",
        [M1_END_STEPS] = "the steps were done at ",
        [M1_END_ARRIVAL] = "arrived at ",
        [M1_END_TYPED] = "the text was typed at ",
        [M1_END_RETURN] = "returned to ",
        [M1_END_DETOUR] = "the call returned, and the PC is back at ",
        [M1_END_NO_RETURN] = "the routine lost its return address, which was seen at ",
        [M1_END_BREAKPOINT] = "met a breakpoint at ",
        [M1_END_INTERRUPT] = "was interrupted at ",
        [M1_END_PAUSE] = "paused at ",
        [M1_END_CHANGE] = "the word was changed at ",
        [M1_END_WATCH] = "",
        [M1_END_HALT] = "halted at ",
        [M1_END_FAULT] = "could not go on at ",
    };
    const M1Machine *machine = &session->machine;
    bool names_last_instruction = end >= M1_END_CHANGE || machine->is_waiting;
    if (end == M1_END_WATCH) {
        describe_touch(out, session);
    }
    m1_buffer_text(out, reasons[end]);
    m1_describe_address(out, session->program,
                        names_last_instruction ? machine->last_address : machine->pc);
}

// jda enters a routine at the word after its tag.
uint32_t m1_describe_routine(const M1Program *program, uint32_t entry) {
    const M1Symbol *symbol = m1_symbols_near(&program->names, entry);
    return symbol && symbol->value + 1 == entry ? symbol->value : entry;
}

void m1_describe_core(M1Buffer *out, const M1Machine *machine) {
    uint32_t end = m1_machine_core_end(machine);
    while (end > M1_FIELD_WORDS && !machine->core[end - 1] && !machine->writers[end - 1]) {
        end--;
    }
    for (uint32_t address = 0; address <= ((end - 1) | M1_ADDRESS_MASK); address++) {
        m1_buffer_octal(out, address, 4);
        show_register(out, " ", machine->core[address], 6);
        m1_buffer_char(out, '\n');
    }
}
