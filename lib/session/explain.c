// Most numbers are harmless instructions, so a program that runs into data may go some way before
// it stops. The explanation looks back to where the data began.

#include "session/explain.h"

#include "pdp1/instructions.h"
#include "session/describe.h"
#include "sim/boot.h"

#include <inttypes.h>

enum { SMALL_NEGATIVE = 0776000 };

typedef struct {
    M1Session *session;
    M1Diagnostic *report;
    M1Buffer text;
} Explainer;

// The address of the word that the instruction at `address` comes to, through any xct.
static uint32_t executed_address(const M1Machine *machine, uint32_t address) {
    uint32_t here = address;
    bool is_pointer = false;
    for (unsigned i = 0; i < M1_FIELD_WORDS; i++) {
        M1Word word = machine->core[address];
        if (!is_pointer && (word & M1_OPCODE_MASK) != M1_OP_XCT) {
            return address;
        }
        bool is_wide = is_pointer && machine->extend;
        address = is_wide ? word % M1_ADDRESSES : m1_address_operand(here, word);
        is_pointer = !is_wide && word & M1_INDIRECT;
    }
    return here;
}

// What the word at an address is, if there is reason to think it no instruction; or NULL. Programs
// do compile code into their storage, so a word that is meant as one may be named here.
static const char *kind_of_data(const M1Session *session, uint32_t address) {
    const M1Machine *machine = &session->machine;
    M1Use use = m1_image_use(&session->program->image, address);
    if (use == M1_USE_VARIABLE || use == M1_USE_CONSTANT) {
        return use == M1_USE_VARIABLE ? "a variable" : "a constant";
    }
    if (use != M1_USE_WORD && !machine->core[address] && !machine->writers[address]) {
        return use == M1_USE_FREE ? "empty: nothing was loaded there" : "reserved storage";
    }
    M1Word word = machine->core[address];
    return word >= SMALL_NEGATIVE || m1_instruction_group(word) == M1_GROUP_NONE ? "a number"
                                                                                 : NULL;
}

bool m1_explain_halted_in_data(const M1Session *session) {
    const M1Machine *machine = &session->machine;
    uint32_t address = executed_address(machine, machine->last_address);
    M1Word word = machine->core[address];
    return word >= SMALL_NEGATIVE || (word & M1_INDIRECT && kind_of_data(session, address));
}

static void add_note(Explainer *e, M1Span span) {
    m1_diag_note(e->session->diags, e->report, span, "%s", m1_buffer_string(&e->text));
    e->text.count = 0;
}

static void say_place(Explainer *e, const char *before, uint32_t address, const char *after) {
    m1_buffer_text(&e->text, before);
    m1_describe_address(&e->text, e->session->program, address);
    m1_buffer_text(&e->text, after);
}

static void say_instruction(Explainer *e, const char *before, uint32_t address) {
    m1_buffer_printf(&e->text, "%s'", before);
    m1_describe_instruction(&e->text, e->session, address);
    say_place(e, "' at ", address, "");
}

static void note_writer(Explainer *e, uint32_t address) {
    uint32_t writer = e->session->machine.writers[address];
    if (writer) {
        say_place(e, "", address, " was last written by ");
        say_instruction(e, "", writer - 1);
        add_note(e, m1_describe_span(e->session->program, writer - 1));
    }
}

// The first of the words of data that lead up to an address, since the last jump.
static uint32_t start_of_data(const M1Session *session, uint32_t address) {
    const M1Machine *machine = &session->machine;
    uint32_t landing = machine->jumps[(machine->jump_count - 1) % M1_MACHINE_JUMPS].to;
    while (address & M1_ADDRESS_MASK && (!machine->jump_count || address != landing) &&
           address != session->program->image.start && kind_of_data(session, address - 1) &&
           machine->core[address - 1] &&
           m1_instruction_group(machine->core[address - 1]) != M1_GROUP_NONE) {
        address--;
    }
    return address;
}

static void note_data(Explainer *e) {
    const M1Machine *machine = &e->session->machine;
    uint32_t address = executed_address(machine, machine->last_address);
    uint32_t first =
        address == machine->last_address ? start_of_data(e->session, address) : address;
    const char *kind = kind_of_data(e->session, first);
    say_place(e,
              address == machine->last_address ? "the program ran into data: "
                                               : "the xct leads to data: ",
              first, " is ");
    m1_buffer_text(&e->text, kind ? kind : "a number");
    add_note(e, (M1Span){0});
    note_writer(e, first);
    if (first != address) {
        note_writer(e, address);
    }
}

static void say_cause(Explainer *e) {
    const M1Machine *machine = &e->session->machine;
    uint32_t address = machine->last_address;
    M1Word word = machine->core[executed_address(machine, address)];
    switch (e->session->stop) {
    case M1_STOP_HALT:
    case M1_STOP_ILLEGAL:
        m1_buffer_printf(&e->text, "%s %06" PRIo32,
                         e->session->stop == M1_STOP_HALT ? "halt on the data word"
                                                          : "illegal instruction",
                         word);
        say_place(e, " at ", address, "");
        break;
    case M1_STOP_INDIRECT_LOOP:
        say_instruction(e, "endless chain of indirect addresses from ", address);
        break;
    case M1_STOP_XCT_LOOP:
        say_instruction(e, "endless chain of xct from ", address);
        break;
    case M1_STOP_ENDLESS_WAIT:
        say_instruction(e, "no completion pulse will ever end the wait of ", address);
        break;
    default:
        say_instruction(e,
                        machine->reader.tape.size ? "read past the end of the tape by "
                                                  : "no tape is in the reader for ",
                        address);
    }
}

// Names the option that would let the machine go on, if there is one.
static void note_leniency(Explainer *e) {
    M1Stop stop = e->session->stop;
    if (stop == M1_STOP_ILLEGAL || stop == M1_STOP_ENDLESS_WAIT) {
        m1_buffer_printf(&e->text, "some emulators go on past such a %s, and so does --lenient",
                         stop == M1_STOP_ILLEGAL ? "word" : "wait");
        add_note(e, (M1Span){0});
    }
}

static void note_circumstances(Explainer *e) {
    const M1Machine *machine = &e->session->machine;
    M1Stop stop = e->session->stop;
    if (stop == M1_STOP_HALT || stop == M1_STOP_ILLEGAL) {
        note_data(e);
    } else if (stop == M1_STOP_ENDLESS_WAIT) {
        m1_buffer_text(&e->text,
                       "no device was asked for one, or another iot has cleared it: "
                       "'dpy-i' sends none, and 'dpy-4000' is the form that goes with 'ioh'");
        add_note(e, (M1Span){0});
    } else if (stop == M1_STOP_INDIRECT_LOOP || stop == M1_STOP_XCT_LOOP) {
        uint32_t address = machine->last_address;
        note_writer(e, address);
        uint32_t link = m1_address_operand(address, machine->core[address]);
        if (link != address) {
            note_writer(e, link);
        }
    }
    if (machine->jump_count && stop < M1_STOP_BAD_READ_IN) {
        m1_buffer_text(&e->text, "the last jumps were ");
        m1_describe_jumps(&e->text, e->session);
        add_note(e, (M1Span){0});
    }
}

void m1_explain_fault(M1Session *session, M1Span command) {
    Explainer e = {.session = session, .text = {.arena = session->line.arena}};
    const M1Event *origin = !session->is_loading
                                ? m1_program_origin(session->program, session->machine.last_address)
                                : NULL;
    if (session->is_loading) {
        m1_boot_explain(&e.text, &session->machine, session->stop);
    } else {
        say_cause(&e);
    }
    e.report = m1_diag_report(session->diags, M1_E_MACHINE_STOP,
                              command.start || !origin ? command : origin->span, "%s",
                              m1_buffer_string(&e.text));
    e.text.count = 0;
    if (origin && command.start) {
        m1_buffer_text(&e.text, "the machine stopped here");
        add_note(&e, m1_diag_outermost(origin->span, origin->frame));
    } else if (origin && e.report) {
        e.report->frame = origin->frame;
    }
    note_circumstances(&e);
    if (!session->is_loading) {
        note_leniency(&e);
    }
}
