// Two properties of diffs between sources, over 10,000 random programs with macros and awkward
// names. If one word is inserted or deleted, nothing else is reported but the jumps that it sends
// astray. If an operand is edited as well, that is reported too. The numbers in the programs are
// close to their addresses, so that many an edit gives just the word that movement would.

#include "support/programs.h"

#include "diff/diff.h"

#include <stdio.h>

enum { BATCHES = 100, PROGRAMS_IN_BATCH = 100, ORIGIN = 0100, LINES = 24 };

// Some differ from another name only in case, and some begin as a pseudo-instruction does.
static const char *const tags[] = {"tab", "char", "star", "flex", "Go", "go", "decade", "texts"};
static const char *const numbers[] = {"TAB", "n", "CHAR"};
static const char *const variables[] = {"\\v", "\\V", "\\cons", "\\w"};

static const char preamble[] =
    "random\n"
    "TAB=105\nn=TAB+3\nCHAR=70.\n"
    "define load A\n\tlac (A\n\tterm\n"
    "define move A,B\n\tlac A\n\tdac B\n\tterm\n"
    "define count A\n\tisp A\n\tjmp out+R\n\tload A\nout,\tlaw A+1\n\tterm\n"
    "next=tab+1\nlast=star-1\n"
    "100/\n";
enum { PREAMBLE_LINES = 20 };

// Each variable has a use here, so that no edit merely renames one.
static const char postamble[] = "\thlt\n\tdzm \\v\n\tdzm \\V\n\tdzm \\cons\n\tdzm \\w\n"
                                "\tconstants\n\tvariables\nend,\nstart 100\n";

typedef struct {
    const char *tag, *operation;
    char operand[32];
} Line;

typedef struct {
    Line lines[LINES + 1];
    uint32_t count;
} Source;

#define ANY(choices) (choices)[random_below(M1_COUNT(choices))]

static void choose_operand(Line *line) {
    static const char *const offsets[] = {"", "", "+1", "-1", "+2", "-2"};
    static const char *const others[] = {"next", "last", "end", ".", "."};
    static const char *const constants[] = {"(", "(", "(lac (", "(jmp ", "(-"};
    char number[8];
    snprintf(number, sizeof number, "%o", ORIGIN + random_below(LINES));
    const char *const bases[] = {ANY(tags), ANY(tags), ANY(numbers), ANY(others), number};
    bool is_variable = !random_below(6);
    snprintf(line->operand, sizeof line->operand, "%s%s%s", random_below(3) ? "" : ANY(constants),
             is_variable ? ANY(variables) : ANY(bases), is_variable ? "" : ANY(offsets));
}

// The first operations make one word each.
enum { PLAIN_OPERATIONS = 10 };
static const char *const operations[] = {"lac", "lac", "dac",   "law",  "law i",      "jmp",  "jsp",
                                         "add", "0",   "lio i", "load", "move tab,0", "count"};

static Line random_line(uint32_t choices) {
    Line line = {.operation = operations[random_below(choices)]};
    choose_operand(&line);
    return line;
}

static const M1Program *assemble(const Source *source) {
    M1Buffer text = {.arena = &arena};
    m1_buffer_text(&text, preamble);
    for (const Line *line = source->lines; line < source->lines + source->count; line++) {
        m1_buffer_printf(&text, "%s%s\t%s %s\n", line->tag ? line->tag : "", line->tag ? "," : "",
                         line->operation, line->operand);
    }
    m1_buffer_text(&text, postamble);
    return program_from(m1_buffer_string(&text), &(M1AsmOptions){0});
}

// Returns the index of the line that made a word.
static uint32_t line_at(const M1Program *program, int address) {
    const M1Event *event = m1_program_origin(program, (uint32_t)address);
    M1Span span = event ? m1_diag_outermost(event->span, event->frame) : (M1Span){0};
    return m1_source_place(&sources, span).line - PREAMBLE_LINES - 1;
}

static int address_of(const M1Program *program, uint32_t line) {
    int address = ORIGIN;
    while (line_at(program, address) != line) {
        ck_assert(++address < 01000);
    }
    return address;
}

// One word goes in above a line, or the line goes out.
typedef struct {
    uint32_t line;
    int step; // 1 or -1
    int address;
} Shift;

static int shifted(Shift shift, int address) {
    return address < shift.address                      ? address
           : address == shift.address && shift.step < 0 ? M1_NOWHERE
                                                        : address + shift.step;
}

static Shift shift_source(Source *source) {
    Shift shift = {.line = random_below(LINES), .step = 1};
    Line *line = &source->lines[shift.line];
    size_t size = (LINES - shift.line) * sizeof *line;
    bool is_plain = false;
    for (int i = 0; i < PLAIN_OPERATIONS; i++) {
        is_plain |= line->operation == operations[i];
    }
    if (is_plain && !line->tag && random_below(2)) {
        shift.step = -1;
        memmove(line, line + 1, size);
    } else {
        memmove(line + 1, line, size);
        *line = random_below(2) ? random_line(PLAIN_OPERATIONS) : (Line){.operation = "nop"};
    }
    source->count += (uint32_t)shift.step;
    return shift;
}

// Returns whether a word is a jump, or counts from its own place, and now reaches another word.
static bool goes_astray(const M1Program *before, const M1Program *after, Shift shift, int address) {
    const M1Event *event = before->origins[address];
    int target = (int)(event->value & M1_ADDRESS_MASK);
    M1Word opcode = event->value & M1_OPCODE_MASK;
    bool aims = opcode == M1_OP_JMP || opcode == M1_OP_JSP ||
                (opcode != M1_OP_LAW && event->place.count == 1 && event->place.sum == address);
    return shifted(shift, address) != M1_NOWHERE && event->is_instruction && aims &&
           !event->place.is_constant &&
           m1_image_use(&before->image, (uint32_t)target) == M1_USE_WORD &&
           (int)(after->image.words[shifted(shift, address)] & M1_ADDRESS_MASK) !=
               shifted(shift, target);
}

static M1Diff diff_of(const M1Program *before, const M1Program *after) {
    M1Diff diff = {.sides = {{"old", before}, {"new", after}}};
    m1_diff_compare(&diff, &arena, false);
    return diff;
}

static void fail_with(const char *why, const M1Diff *diff) {
    M1Buffer out = {.arena = &arena};
    m1_diff_report(&out, diff, false, false);
    ck_abort_msg("%s\n%s%s\n%s", why, m1_buffer_string(&out),
                 diff->sides[M1_BEFORE].program->base.file->text + strlen(preamble),
                 diff->sides[M1_AFTER].program->base.file->text + strlen(preamble));
}

static size_t count_astray(const M1Program *before, const M1Program *after, Shift shift) {
    size_t astray = 0;
    for (int at = ORIGIN; before->image.use[at] == M1_USE_WORD; at++) {
        astray += goes_astray(before, after, shift, at);
    }
    return astray;
}

// Of two equal neighbours either may be called the inserted or deleted one, if no more jumps go
// astray for that.
static void assert_nothing_invented(const M1Program *before, const M1Program *after, Shift shift) {
    M1Diff diff = diff_of(before, after);
    M1DiffKind kind = shift.step > 0 ? M1_DIFF_INSERTED : M1_DIFF_DELETED;
    Shift reported = shift;
    for (size_t i = 0; i < diff.differences.count; i++) {
        if (diff.differences.items[i].kind == kind) {
            reported.address = diff.differences.items[i].addresses[shift.step > 0];
        }
    }
    size_t astray = count_astray(before, after, reported);
    if (diff.counts[kind] != 1 || diff.differences.count != 1 + astray ||
        astray > count_astray(before, after, shift)) {
        fail_with("one word, and the jumps that it sends astray, should be reported", &diff);
    }
}

// Returns the word or, if it refers to a constant, the innermost constant's value and depth.
static uint32_t meaning_at(const M1Program *program, int address) {
    const M1Event *event = program->origins[address];
    uint32_t depth = 0;
    for (; event->place.is_constant; depth++) {
        event = program->origins[m1_place_address(event->place)];
    }
    return depth << 18 | event->value;
}

// Returns whether an edit of a line has made any difference to it.
static bool is_real(const M1Program *unedited, const M1Program *edited, uint32_t line) {
    bool differs = false;
    for (int at = address_of(edited, line); line_at(edited, at) == line; at++) {
        differs |= meaning_at(unedited, at) != meaning_at(edited, at);
    }
    return differs;
}

static void assert_reported(const M1Program *before, const M1Program *after,
                            const uint32_t *lines) {
    M1Diff diff = diff_of(before, after);
    for (size_t i = 0; i < diff.differences.count; i++) {
        for (int side = 0; side < M1_SIDES; side++) {
            const M1Difference *difference = &diff.differences.items[i];
            if (line_at(diff.sides[side].program, difference->addresses[side]) == lines[side]) {
                return;
            }
        }
    }
    fail_with("an edit is hidden", &diff);
}

static void try_one_program(void) {
    Source source = {.count = LINES};
    for (uint32_t i = 0; i < LINES; i++) {
        source.lines[i] = random_line(M1_COUNT(operations));
        source.lines[i].tag = i % 3 == 1 ? tags[i / 3] : NULL;
    }
    const M1Program *before = assemble(&source);
    Shift shift = shift_source(&source);
    shift.address = address_of(before, shift.line);
    const M1Program *unedited = assemble(&source);
    assert_nothing_invented(before, unedited, shift);
    for (;;) {
        uint32_t line = random_below(2) ? random_below(LINES) : shift.line + random_below(3) - 1;
        if (line >= LINES || (line == shift.line && shift.step < 0)) {
            continue;
        }
        const uint32_t lines[] = {line, line < shift.line ? line : line + (uint32_t)shift.step};
        Source edited = source;
        char *operand = edited.lines[lines[M1_AFTER]].operand;
        if (random_below(2) && !strchr(operand, '\\')) {
            size_t length = strlen(operand);
            snprintf(operand + length, sizeof edited.lines->operand - length, "%+d",
                     random_below(2) ? 1 : -1);
        } else {
            choose_operand(&edited.lines[lines[M1_AFTER]]);
        }
        const M1Program *after = assemble(&edited);
        if (is_real(unedited, after, lines[M1_AFTER])) {
            assert_reported(before, after, lines);
            return;
        }
    }
}

START_TEST(no_edit_is_hidden_and_none_is_invented) {
    random_seed(_i);
    diags.no_warnings = true;
    for (int i = 0; i < PROGRAMS_IN_BATCH; i++) {
        try_one_program();
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, no_edit_is_hidden_and_none_is_invented, 0, BATCHES);
}
