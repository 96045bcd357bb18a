// Most numbers are harmless instructions, so a program that runs into data may go some way before
// it stops. The explanation looks back to where the data began.

#include "session/explain.h"

#include "pdp1/instructions.h"
#include "session/describe.h"
#include "sim/boot.h"

#include <inttypes.h>

enum { SMALL_NEGATIVE = 0776000 };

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

static void note_writer(const M1Session *session, M1Diagnostic *report, uint32_t address) {
    uint32_t writer = session->machine.writers[address];
    if (writer) {
        m1_diag_note(session->diags, report, m1_describe_span(session->program, writer - 1),
                     "%s was last written by %s", m1_describe_place(session, address),
                     m1_describe_order(session, writer - 1));
    }
}

// The first of the words of data that lead up to an address, since the last jump.
static uint32_t start_of_data(const M1Session *session, uint32_t address) {
    const M1Machine *machine = &session->machine;
    uint32_t landing = m1_machine_jump_back(machine, 1).to;
    while (address & M1_ADDRESS_MASK && (!machine->jump_count || address != landing) &&
           address != session->program->image.start && kind_of_data(session, address - 1) &&
           machine->core[address - 1] &&
           m1_instruction_group(machine->core[address - 1]) != M1_GROUP_NONE) {
        address--;
    }
    return address;
}

static void note_data(const M1Session *session, M1Diagnostic *report) {
    uint32_t address = executed_address(&session->machine, session->machine.last_address);
    bool is_by_xct = address != session->machine.last_address;
    uint32_t first = is_by_xct ? address : start_of_data(session, address);
    const char *kind = kind_of_data(session, first);
    m1_diag_note(session->diags, report, (M1Span){0}, "%s data: %s is %s",
                 is_by_xct ? "the xct leads to" : "the program ran into",
                 m1_describe_place(session, first), kind ? kind : "a number");
    note_writer(session, report, first);
    if (first != address) {
        note_writer(session, report, address);
    }
}

static void say_cause(M1Buffer *out, const M1Session *session) {
    const M1Machine *machine = &session->machine;
    uint32_t address = machine->last_address;
    M1Stop stop = session->stop;
    if (session->is_loading) {
        m1_boot_explain(out, machine, stop);
    } else if (stop == M1_STOP_HALT || stop == M1_STOP_ILLEGAL) {
        m1_buffer_printf(out, "%s %06" PRIo32 " at %s",
                         stop == M1_STOP_HALT ? "halt on the data word" : "illegal instruction",
                         machine->core[executed_address(machine, address)],
                         m1_describe_place(session, address));
    } else {
        m1_buffer_printf(out, "%s %s",
                         stop == M1_STOP_INDIRECT_LOOP ? "endless chain of indirect addresses from"
                         : stop == M1_STOP_XCT_LOOP    ? "endless chain of xct from"
                         : stop == M1_STOP_ENDLESS_WAIT
                             ? "no completion pulse will ever end the wait of"
                         : machine->reader.tape.size ? "read past the end of the tape by"
                                                     : "no tape is in the reader for",
                         m1_describe_order(session, address));
    }
}

static void note_circumstances(const M1Session *session, M1Diagnostic *report) {
    const M1Machine *machine = &session->machine;
    M1Stop stop = session->stop;
    if (stop == M1_STOP_HALT || stop == M1_STOP_ILLEGAL) {
        note_data(session, report);
    } else if (stop == M1_STOP_ENDLESS_WAIT) {
        m1_diag_note(session->diags, report, (M1Span){0},
                     "no device was asked for one, or another iot has cleared it: "
                     "'dpy-i' sends none, and 'dpy-4000' is the form that goes with 'ioh'");
    } else if (stop == M1_STOP_INDIRECT_LOOP || stop == M1_STOP_XCT_LOOP) {
        uint32_t address = machine->last_address;
        note_writer(session, report, address);
        uint32_t link = m1_address_operand(address, machine->core[address]);
        if (link != address) {
            note_writer(session, report, link);
        }
    }
    if (machine->jump_count && stop < M1_STOP_BAD_READ_IN) {
        M1Buffer jumps = {.arena = session->line.arena};
        m1_describe_jumps(&jumps, session);
        m1_diag_note(session->diags, report, (M1Span){0}, "%s", m1_buffer_string(&jumps));
    }
    if (!session->is_loading && (stop == M1_STOP_ILLEGAL || stop == M1_STOP_ENDLESS_WAIT)) {
        m1_diag_note(session->diags, report, (M1Span){0},
                     "some emulators go on past such a %s, and so does --lenient",
                     stop == M1_STOP_ILLEGAL ? "word" : "wait");
    }
}

void m1_explain_fault(M1Session *session, M1Span command) {
    const M1Event *origin = !session->is_loading
                                ? m1_program_origin(session->program, session->machine.last_address)
                                : NULL;
    M1Buffer cause = {.arena = session->line.arena};
    say_cause(&cause, session);
    M1Diagnostic *report = m1_diag_report(session->diags, M1_E_MACHINE_STOP,
                                          command.start || !origin ? command : origin->span, "%s",
                                          m1_buffer_string(&cause));
    if (origin && command.start) {
        m1_diag_note(session->diags, report, m1_diag_outermost(origin->span, origin->frame),
                     "the machine stopped here");
    } else if (origin && report) {
        report->frame = origin->frame;
    }
    note_circumstances(session, report);
}
