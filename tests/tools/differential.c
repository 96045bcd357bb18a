// differential MACRO_TAPE FIRST_SEED COUNT: assembles generated programs with --dialect=1963 and
// with DEC's MACRO, and holds us to the dialect's promise. A program that breaks it is cut down to
// the lines that matter, and shown.

#include "asm/assembler.h"
#include "asm/output.h"
#include "base/render.h"
#include "differential/generate.h"
#include "differential/oracle.h"
#include "files.h"
#include "macro1963/macro1963.h"

#include <stdio.h>

typedef enum {
    SAME,
    BOTH_REFUSE,
    WE_REFUSE,
    LEFT_OUT,
    OTHER_CODE,
    NEEDLESS_REFUSAL,
    SILENT,
    OUTCOMES
} Outcome;

static const char *const outcome_names[OUTCOMES] = {
    "the same tape",
    "refused by both",
    "wrong code or an accident, which only we refuse",
    "left out, since a slip made another start line",
    "refused by both, but without MACRO's code",
    "refused by us for no good reason",
    "silently different",
};

enum { MOST_SHOWN = 5 };

static M1Machine booted, scratch;

static bool has(const M1Diagnostics *diags, M1DiagId id) {
    for (size_t i = 0; i < diags->kept.count; i++) {
        if (diags->kept.items[i]->id == id) {
            return true;
        }
    }
    return false;
}

// These refuse plain Macro on purpose, since MACRO makes wrong code of it.
static bool refuses_wrong_code(const M1Diagnostics *diags) {
    return has(diags, M1_E_FORWARD_STORAGE) || has(diags, M1_E_MOVED) ||
           has(diags, M1_E_MOVED_LABEL) || has(diags, M1_E_TABLES_CLASH) ||
           has(diags, M1_E_PAST_END_OF_CORE);
}

// Whether we see more tapes than the oracle is given.
static bool ends_early(const M1Assembly *assembly, const char *source) {
    int tapes = 1;
    for (; *source; source++) {
        tapes += *source == '\f';
    }
    for (size_t i = 0; i < assembly->events.count; i++) {
        tapes -= assembly->events.items[i].kind == M1_EVENT_START;
    }
    return tapes < 0;
}

static Outcome judge(const char *source, bool has_slip, bool shows) {
    M1Arena arena = {0};
    M1Sources sources = {.arena = &arena};
    M1Diagnostics diags = {.sources = &sources, .no_warnings = true, .show_macro_codes = true};
    Verdict theirs = oracle_assemble(&booted, &scratch, &diags, source);

    const M1File *file =
        m1_source_add_text(&sources, "source", (M1Bytes){(const uint8_t *)source, strlen(source)});
    M1AsmOptions options = {.dialect = m1_dialect_named("1963")};
    const M1Assembly *assembly =
        m1_asm_assemble(m1_asm_new(&diags, &options), &file, 1, M1_UNIT_PROGRAM);
    M1Buffer ours = {.arena = &arena};
    Outcome outcome = SILENT;
    if (ends_early(assembly, source)) {
        outcome = LEFT_OUT;
    } else if (!diags.errors) {
        m1_output_tape(&ours, assembly, M1_FORMAT_MACRO, &diags);
        bool same =
            ours.count == theirs.tape.size && memcmp(ours.items, theirs.tape.data, ours.count) == 0;
        outcome = theirs.is_accepted && same ? SAME : SILENT;
        ours.count = 0;
    } else {
        m1_render_diagnostics(&ours, &diags, "macro1", false);
        char code[16];
        snprintf(code, sizeof code, "(MACRO: %s)", theirs.code);
        // Once MACRO has spoilt its tables, what it types is noise.
        bool has_code = !theirs.code[0] || has(&diags, M1_E_TABLES_CLASH) ||
                        strstr(m1_buffer_string(&ours), code);
        outcome = !theirs.is_accepted                      ? (has_code ? BOTH_REFUSE : OTHER_CODE)
                  : has_slip || refuses_wrong_code(&diags) ? WE_REFUSE
                                                           : NEEDLESS_REFUSAL;
    }
    if (shows) {
        printf("%s%sMACRO: %s\n\n", source, m1_buffer_string(&ours),
               theirs.is_accepted ? "accepted" : theirs.code);
    }
    m1_arena_free(&arena);
    return outcome;
}

// Joins the tapes, drops lines, and then ever shorter pieces, for as long as the outcome stays.
static void cut_down(M1Arena *arena, char *source, bool has_slip, Outcome outcome) {
    static const size_t pieces[] = {0, 0, 0, 9, 5, 3, 2, 1, 0, 4, 3, 2, 1, 0};
    for (char *feed; (feed = strchr(source, '\f')) && outcome != NEEDLESS_REFUSAL;) {
        char *start = feed - 1;
        while (start[-1] != '\n') {
            start--;
        }
        const char *rest = strchr(feed + 2, '\n') + 1;
        memmove(start, rest, strlen(rest) + 1);
    }
    char *first = strchr(source, '\n') + 1;
    size_t kept = strlen(strstr(first - 1, "\nstart "));
    M1Buffer trial = {.arena = arena};
    for (size_t i = 0; i < M1_COUNT(pieces) && outcome != NEEDLESS_REFUSAL; i++) {
        for (char *at = first;;) {
            size_t length = pieces[i] ? pieces[i] : strcspn(at, "\n") + 1;
            if (strlen(at) < length + kept) {
                break;
            }
            trial.count = 0;
            m1_buffer_printf(&trial, "%.*s%s", (int)(at - source), source, at + length);
            if (judge(m1_buffer_string(&trial), has_slip, false) == outcome) {
                memmove(at, at + length, strlen(at + length) + 1);
            } else {
                at += pieces[i] ? 1 : length;
            }
        }
    }
}

int main(int argc, char **argv) {
    const M1Command command = {"differential", "MACRO_TAPE FIRST_SEED COUNT",
                               "Compares --dialect=1963 with DEC's MACRO on generated programs.",
                               NULL, 0};
    M1Cli cli;
    m1_cli_begin(&cli, &command, argc, argv);
    if (cli.operands.count != 3) {
        m1_cli_misuse(&cli, "a tape, a seed and a count are needed");
    }
    uint32_t seed = (uint32_t)m1_cli_count(&cli, "FIRST_SEED", cli.operands.items[1], 0, INT32_MAX);
    uint64_t count = m1_cli_count(&cli, "COUNT", cli.operands.items[2], 1, INT32_MAX);
    if (!oracle_boot(&booted, m1_file_read(&cli, cli.operands.items[0]))) {
        m1_cli_fail(&cli, "this tape is not MACRO of June 1963");
    }
    unsigned tally[OUTCOMES] = {0};
    unsigned faults = 0;
    for (; count; count--, seed++) {
        M1Arena arena = {0};
        M1Buffer source = {.arena = &arena};
        bool has_slip = generate_program(&source, seed);
        Outcome outcome = judge(m1_buffer_string(&source), has_slip, false);
        tally[outcome]++;
        // MACRO reads a garbled line in its own way, and may stumble at another syllable than we
        // do.
        bool is_fault = outcome > OTHER_CODE || (outcome == OTHER_CODE && !has_slip);
        if (is_fault && ++faults <= MOST_SHOWN) {
            printf("seed %u: %s\n", seed, outcome_names[outcome]);
            cut_down(&arena, source.items, has_slip, outcome);
            judge(source.items, has_slip, true);
        }
        m1_arena_free(&arena);
    }
    for (size_t i = 0; i < OUTCOMES; i++) {
        printf("%7u %s\n", tally[i], outcome_names[i]);
    }
    return m1_cli_end(&cli, faults ? M1_EXIT_FAULT : M1_EXIT_SUCCESS);
}
