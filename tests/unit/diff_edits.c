// A property of diffs: random insertions, deletions and changes in a random program are reported,
// each at its address, and nothing else is. The edits keep apart, and a word that is inserted or
// deleted is unlike its neighbours, so that there is only one right answer.

#include "support/programs.h"

#include "diff/diff.h"

#include <stdio.h>

enum { ORIGIN = 0100, VARIABLES = 24, CONSTANTS = 24, APART = 8, LONGEST_INSERTION = 3 };

typedef struct {
    char text[24];
} Statement;

// `variety` picks the operation, so that a caller can get one that differs from another.
static Statement random_statement(uint32_t variety, uint32_t lines) {
    static const char *const with_tag[] = {"jmp", "jsp", "dap", "lac", "lac i", "idx", "law", ""};
    static const char *const with_variable[] = {"dac", "dio", "lio", "isp"};
    static const char *const with_constant[] = {"add", "sub", "and"};
    static const char *const alone[] = {"cla", "cma", "sza", "spa", "rcl 9s", "sar 3s", "law i 5"};
    Statement statement;
    variety %= 22;
    if (variety < 8) {
        snprintf(statement.text, sizeof statement.text, "%s t%u", with_tag[variety],
                 random_below(lines / 2) * 2);
    } else if (variety < 12) {
        snprintf(statement.text, sizeof statement.text, "%s v%u", with_variable[variety - 8],
                 random_below(VARIABLES));
    } else if (variety < 15) {
        snprintf(statement.text, sizeof statement.text, "%s (%o", with_constant[variety - 12],
                 random_below(CONSTANTS));
    } else {
        snprintf(statement.text, sizeof statement.text, "%s", alone[variety - 15]);
    }
    return statement;
}

typedef struct {
    M1Buffer texts[M1_SIDES];
    int next[M1_SIDES]; // address
    M1_VECTOR(M1Difference) edits;
} Pair;

static void put(Pair *pair, int side, Statement statement) {
    m1_buffer_printf(&pair->texts[side], "\t%s\n", statement.text);
    pair->next[side]++;
}

static void note(Pair *pair, M1DiffKind kind) {
    M1_PUSH(&arena, &pair->edits) =
        (M1Difference){.kind = kind,
                       .addresses = {kind == M1_DIFF_INSERTED ? M1_NOWHERE : pair->next[M1_BEFORE],
                                     kind == M1_DIFF_DELETED ? M1_NOWHERE : pair->next[M1_AFTER]}};
}

static void put_tag(Pair *pair, uint32_t line) {
    for (int side = 0; side < M1_SIDES; side++) {
        m1_buffer_printf(&pair->texts[side], "t%u,\n", line);
    }
}

static void put_edited(Pair *pair, const uint32_t *varieties, uint32_t line, uint32_t lines) {
    Statement statement = random_statement(varieties[line], lines);
    uint32_t kind = random_below(4);
    kind += kind == 1 && line % 2 == 0; // a word that others refer to is not deleted
    if (kind != 0) {
        put_tag(pair, line);
    }
    if (kind == 0) {
        for (uint32_t count = 1 + random_below(LONGEST_INSERTION); count; count--) {
            uint32_t variety = varieties[line];
            while (variety == varieties[line] || variety == varieties[line - 1]) {
                variety = random_below(22);
            }
            note(pair, M1_DIFF_INSERTED);
            put(pair, M1_AFTER, random_statement(variety, lines));
        }
        put_tag(pair, line);
        put(pair, M1_AFTER, statement);
    } else if (kind == 1) {
        note(pair, M1_DIFF_DELETED);
    } else if (kind == 2 || varieties[line] < 8 || varieties[line] >= 12) {
        note(pair, M1_DIFF_CHANGED);
        put(pair, M1_AFTER, random_statement(varieties[line] + 1 + random_below(21), lines));
    } else {
        Statement other = statement;
        memcpy(strchr(other.text, ' '), " t0", sizeof " t0");
        note(pair, M1_DIFF_CHANGED);
        put(pair, M1_AFTER, other);
    }
    put(pair, M1_BEFORE, statement);
}

// The program begins with a use of each variable and constant, so no edit adds or removes one.
static void put_preamble(Pair *pair, int side) {
    pair->texts[side] = (M1Buffer){.arena = &arena};
    m1_buffer_printf(&pair->texts[side], "random\n%o/\n", ORIGIN);
    for (unsigned i = 0; i < VARIABLES; i++) {
        m1_buffer_printf(&pair->texts[side], "\tdzm \\v%u\n\tlac (%o\n", i, i % CONSTANTS);
    }
    pair->next[side] = ORIGIN + 2 * VARIABLES;
}

static Pair random_pair(uint32_t lines, uint32_t one_in) {
    Pair pair = {0};
    uint32_t *varieties = M1_NEW(&arena, uint32_t, lines);
    for (uint32_t line = 0; line < lines; line++) {
        do {
            varieties[line] = random_below(22);
        } while (line && varieties[line] == varieties[line - 1]);
    }
    put_preamble(&pair, M1_BEFORE);
    put_preamble(&pair, M1_AFTER);
    for (uint32_t line = 0, last_edit = 0; line < lines; line++) {
        if (line - last_edit >= APART && line + APART < lines && !random_below(one_in)) {
            put_edited(&pair, varieties, line, lines);
            last_edit = line;
            continue;
        }
        Statement statement = random_statement(varieties[line], lines);
        put_tag(&pair, line);
        put(&pair, M1_BEFORE, statement);
        put(&pair, M1_AFTER, statement);
    }
    for (int side = 0; side < M1_SIDES; side++) {
        m1_buffer_text(&pair.texts[side], "constants\nvariables\nstart t0\n");
    }
    return pair;
}

static void assert_finds_edits(const Pair *pair, const M1Program *before, const M1Program *after) {
    M1Diff diff = {.sides = {{"old", before}, {"new", after}}};
    m1_diff_compare(&diff, &arena, false);
    for (size_t i = 0; i < pair->edits.count && i < diff.differences.count; i++) {
        const int *found = diff.differences.items[i].addresses;
        const int *made = pair->edits.items[i].addresses;
        ck_assert_msg(found[M1_BEFORE] == made[M1_BEFORE] && found[M1_AFTER] == made[M1_AFTER],
                      "edit %zu was made at %o, %o and found at %o, %o", i, made[M1_BEFORE],
                      made[M1_AFTER], found[M1_BEFORE], found[M1_AFTER]);
    }
    ck_assert_uint_eq(diff.differences.count, pair->edits.count);
    ck_assert(!diff.start_changed && !diff.reordered.count);
}

START_TEST(just_the_edits_are_reported) {
    static const uint32_t sizes[][2] = {{60, 10}, {400, 100}, {400, 10}, {2500, 400}, {2500, 20}};
    random_seed(_i);
    diags.no_warnings = true;
    const uint32_t *size = sizes[(size_t)_i % M1_COUNT(sizes)];
    Pair pair = random_pair(size[0], size[1]);
    const M1Program *before = program_of(m1_buffer_string(&pair.texts[M1_BEFORE]));
    const M1Program *after = program_of(m1_buffer_string(&pair.texts[M1_AFTER]));
    assert_finds_edits(&pair, before, after);
    assert_finds_edits(&pair, as_tape(before), as_tape(after));
    assert_finds_edits(&pair, as_tape(before), after);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, just_the_edits_are_reported, 0, 100);
}
