// MACRO halts after each tape. Start at 0 adds a tape to the pass, and Continue goes on to the next
// pass, or at last to the start word. With the test word at 0 it also halts at its first error.

#include "oracle.h"

#include "pdp1/fiodec.h"
#include "sim/boot.h"
#include "sim/run.h"
#include "tape/source_tape.h"

enum { READY = 01430, AFTER_PASS_1 = 01403, AFTER_PASS_2 = 01361, FINISHED = 01377 };
enum { MOST_INSTRUCTIONS = 500000000 };

static bool halts_at(M1Machine *machine, uint32_t pc) {
    return m1_machine_run(machine, NULL, M1_NO_LIMIT, machine->instructions + MOST_INSTRUCTIONS) ==
               M1_STOP_HALT &&
           machine->pc == pc;
}

bool oracle_boot(M1Machine *machine, M1Bytes tape) {
    m1_machine_mount(machine, tape);
    machine->multiply = M1_MULTIPLY_STEP;
    return m1_boot_read_in(machine) == M1_STOP_NONE && halts_at(machine, READY);
}

static bool run_pass(M1Machine *machine, M1Diagnostics *diags, const char *source, uint32_t pc) {
    for (const char *tape = source; *tape; tape += *tape == '\f') {
        M1Bytes text = {(const uint8_t *)tape, strcspn(tape, "\f")};
        M1Buffer frames = {.arena = diags->sources->arena};
        m1_source_tape_write(&frames, "tape", text, M1_TEXT_AS_SOURCE, diags);
        if (tape != source) {
            machine->pc = 0;
        }
        m1_machine_mount(machine, m1_buffer_bytes(&frames));
        if (!halts_at(machine, pc)) {
            return false;
        }
        tape += text.size;
    }
    return true;
}

// An error is a line of three letters, a tab, and where it happened.
static void find_code(Verdict *verdict, const M1Buffer *typed) {
    char line[8] = "";
    for (size_t i = 0; i < typed->count && !verdict->code[0]; i++) {
        const char *glyph = m1_fiodec_glyph((uint8_t)typed->items[i], false);
        if (*glyph == '\n') {
            memset(line, 0, sizeof line);
        } else if (*glyph == '\t' && strlen(line) == 3 &&
                   strspn(line, "abcdefghijklmnopqrstuvwxyz") == 3) {
            memcpy(verdict->code, line, sizeof verdict->code);
        } else if (strlen(line) < sizeof line - 1) {
            line[strlen(line)] = *glyph;
        }
    }
}

Verdict oracle_assemble(const M1Machine *booted, M1Machine *scratch, M1Diagnostics *diags,
                        const char *source) {
    M1Buffer punched = {.arena = diags->sources->arena};
    M1Buffer typed = {.arena = diags->sources->arena};
    m1_machine_copy(scratch, booted);
    scratch->punched = &punched;
    scratch->typed = &typed;
    Verdict verdict = {.is_accepted = run_pass(scratch, diags, source, AFTER_PASS_1) &&
                                      run_pass(scratch, diags, source, AFTER_PASS_2) &&
                                      halts_at(scratch, FINISHED)};
    scratch->punched = scratch->typed = NULL;
    verdict.tape = m1_buffer_bytes(&punched);
    find_code(&verdict, &typed);
    return verdict;
}
