// A program is a random run of statements over small pools of names, so that uses meet definitions
// above and below them. Values favour both zeros, where ones' complement has its corners.

#include "generate.h"

#include "base/map.h"

enum { TAGS = 12, SYMBOLS = 5, VARIABLES = 6, MACROS = 6, MOST_DUMMIES = 4, BODY_TAGS = 8 };

#define PICK(g, list) ((list)[below((g), M1_COUNT(list))])

static const char *const tags[TAGS] = {"a", "b2", "go",  "1sc", "zed", "con",
                                       "q", "8a", "dec", "x1y", "sta", "l"};
static const char *const symbols[SYMBOLS] = {"n", "nob", "k9", "0m", "dpy"};
static const char *const variables[VARIABLES] = {"t", "ssn", "v1", "2u", "ran", "yy"};
static const char *const macros[MACROS] = {"load",  "initialize", "index",
                                           "swap2", "load2",      "starp"};
static const char *const dummies[] = {"A", "B1", "INS", "Xy", "C", "D"};

typedef struct {
    M1Buffer *out;
    uint64_t state;
    unsigned tags_defined, body_tags, arrays, pools;
    unsigned variables_seen, macros_defined;
    unsigned parameters[MACROS];
    unsigned dummies;  // of the body being written
    bool avoids_zeros; // in bodies, where they make MACRO spoil its own tables
    bool in_body, in_repeat, is_decimal, variables_are_placed;
} Generator;

static unsigned below(Generator *g, size_t bound) {
    g->state = g->state * UINT64_C(6364136223846793005) + 1;
    return (unsigned)((uint64_t)m1_map_hash(g->state) * bound >> 32);
}

static bool one_in(Generator *g, unsigned odds) {
    return below(g, odds) == 0;
}

static void put(Generator *g, const char *text) {
    m1_buffer_text(g->out, text);
}

static void number(Generator *g, unsigned value) {
    m1_buffer_printf(g->out, g->is_decimal ? "%u" : "%o", value);
}

static void variable(Generator *g) {
    bool is_new = g->variables_seen < VARIABLES && !g->variables_are_placed && one_in(g, 2);
    if (!is_new && !g->variables_seen) {
        put(g, "i");
        return;
    }
    const char *name = variables[is_new ? g->variables_seen++ : below(g, g->variables_seen)];
    int before = (int)below(g, strlen(name));
    const char *mark = !is_new && one_in(g, 2) ? "" : one_in(g, 4) ? "~" : "\\";
    m1_buffer_printf(g->out, "%.*s%s%s", before, name, mark, name + before);
}

static void expression(Generator *g, unsigned depth, bool may_stay_open);

static void term(Generator *g, unsigned depth, bool may_stay_open) {
    static const unsigned values[] = {
        0, 0, 0, 1, 1, 2, 5, 5, 010, 0100, 07777, 0377777, 0400000, 0777776, 0777777, 0777777};
    static const char *const permanent[] = {"lac", "dac", "jmp", "add", "law", "i",
                                            "sar", "3s",  "cla", "opr", "szf", "swp"};
    static const char *const codes[] = {"char ra",   "char l0",  "char m,", "char r ",
                                        "flexo abc", "flex a.1", "flexo aB"};
    unsigned kind = below(g, g->dummies ? 24 : 17);
    if (kind < 5) {
        number(g, one_in(g, 5) ? below(g, 01000000) : PICK(g, values));
    } else if (kind < 7) {
        put(g, PICK(g, permanent));
    } else if (kind < 9) {
        put(g, PICK(g, tags));
    } else if (kind < 11) {
        put(g, PICK(g, symbols));
    } else if (kind < 12) {
        put(g, g->in_body && one_in(g, 2) ? "R" : ".");
    } else if (kind < 14) {
        variable(g);
    } else if (kind < 16 && depth < 3) {
        put(g, "(");
        bool stays_open = may_stay_open && one_in(g, 2);
        expression(g, depth + 1, stays_open);
        put(g, stays_open ? "" : ")");
    } else if (kind < 17 && g->body_tags && one_in(g, 2)) {
        m1_buffer_printf(g->out, "w%u%s", below(g, g->body_tags), g->in_body ? "+R" : "");
    } else if (kind < 17) {
        put(g, codes[below(g, M1_COUNT(codes) - !may_stay_open)]);
    } else {
        put(g, dummies[below(g, g->dummies)]);
    }
}

static void expression(Generator *g, unsigned depth, bool may_stay_open) {
    static const char *const joins[] = {" ", " ", "+", "+", "-", "-", " -", "+-", "  "};
    put(g, g->in_body && g->avoids_zeros ? "dac " : "");
    put(g, one_in(g, 5) ? "-" : "");
    for (unsigned more = below(g, 3) + below(g, 2); more; more--) {
        term(g, depth, false);
        put(g, PICK(g, joins));
    }
    term(g, depth, may_stay_open);
}

static void call(Generator *g) {
    unsigned macro = below(g, g->macros_defined);
    m1_buffer_printf(g->out, "%.*s", one_in(g, 4) && macro < 4 ? 4 : 20, macros[macro]);
    unsigned count = one_in(g, 6) ? below(g, MOST_DUMMIES + 2) : g->parameters[macro];
    for (unsigned i = 0; i < count; i++) {
        put(g, i == 0 ? " " : one_in(g, 2) ? "," : ", ");
        if (!one_in(g, 15)) {
            expression(g, 1, true);
        }
    }
}

static void assignment(Generator *g) {
    if (!g->in_body) {
        m1_buffer_printf(g->out, "%s=", PICK(g, symbols));
        expression(g, 0, true);
        return;
    }
    unsigned dummy = below(g, g->dummies + (g->dummies < M1_COUNT(dummies) && !g->in_repeat));
    m1_buffer_printf(g->out, "%s=", dummies[dummy]);
    expression(g, 0, true);
    g->dummies += dummy == g->dummies;
}

// One that may stand anywhere, even in a range.
static void simple_statement(Generator *g) {
    unsigned kind = below(g, 10);
    if (kind < 3 && g->macros_defined) {
        call(g);
    } else if (kind == 3 && (!g->in_body || g->dummies)) {
        assignment(g);
    } else {
        expression(g, 0, true);
    }
}

static void repeat(Generator *g) {
    unsigned count = below(g, 4);
    bool were_placed = g->variables_are_placed;
    g->variables_are_placed |= count == 0; // a skipped range declares nothing
    g->in_repeat = true;
    m1_buffer_printf(g->out, "repeat %u%s", count, one_in(g, 5) ? "\t" : one_in(g, 2) ? "," : ", ");
    simple_statement(g);
    if (one_in(g, 3)) {
        put(g, "\t");
        simple_statement(g);
    }
    put(g, "\n");
    g->in_repeat = false;
    g->variables_are_placed = were_placed;
}

static void line(Generator *g) {
    static const char *const texts[] = {"text .abc.", "text /Hello, World/", "text .a\tb\nc.",
                                        "text x1+2x", "text .."};
    static const char *const ends[] = {
        "\n", "\n", "\n", "\n\n", "\t", "\t/ a note, (with) stops.\n", " \n"};
    if (g->in_body && g->body_tags < BODY_TAGS && one_in(g, 8)) {
        m1_buffer_printf(g->out, "w%u,", g->body_tags++);
    } else if (!g->in_body && g->tags_defined < TAGS && one_in(g, 3)) {
        m1_buffer_printf(g->out, "%s,", tags[g->tags_defined++]);
    }
    put(g, one_in(g, 8) ? " " : "\t");
    unsigned kind = below(g, 20);
    if (kind < 2) {
        repeat(g);
    } else if (kind == 2) {
        m1_buffer_printf(g->out, "%s\n", PICK(g, texts));
    } else if (kind == 3) {
        g->is_decimal = one_in(g, 2);
        put(g, g->is_decimal ? "decimal\n" : "octal\n");
    } else {
        simple_statement(g);
        put(g, PICK(g, ends));
    }
}

static void definition(Generator *g) {
    static const char *const gaps[] = {" ", "\t", "\n\t"};
    g->dummies = g->parameters[g->macros_defined] = below(g, MOST_DUMMIES + 1);
    m1_buffer_printf(g->out, "\ndefine%s%s", PICK(g, gaps), macros[g->macros_defined]);
    for (unsigned i = 0; i < g->dummies; i++) {
        m1_buffer_printf(g->out, "%s%s", i ? "," : " ", dummies[i]);
    }
    put(g, "\n");
    g->in_body = true;
    for (unsigned lines = below(g, 5); lines; lines--) {
        line(g);
    }
    put(g, one_in(g, 2) ? "\tterminate\n" : "\tterm\n");
    g->in_body = false;
    g->dummies = 0;
    g->macros_defined++;
}

static void origin(Generator *g) {
    unsigned kind = below(g, 4);
    if (kind == 0) {
        m1_buffer_printf(g->out, ".+%u/\n", below(g, 4));
    } else if (kind == 1 && g->tags_defined) {
        m1_buffer_printf(g->out, "%s %u/\t", tags[below(g, g->tags_defined)], below(g, 8));
    } else {
        number(g, one_in(g, 20) ? 07775 : below(g, 07000));
        put(g, "/\n");
    }
}

static void section(Generator *g) {
    unsigned kind = below(g, 40);
    if (kind < 6 && g->macros_defined < MACROS) {
        definition(g);
    } else if (kind >= 6 && kind < 9) {
        origin(g);
    } else if (kind == 9 && g->pools < 6) {
        g->pools++;
        put(g, "\tconstants\n");
    } else if (kind == 10 && !g->variables_are_placed) {
        m1_buffer_printf(g->out, "\tdimension d%u(%u), e%u(2+1)\n", g->arrays, below(g, 8),
                         g->arrays);
        g->arrays++;
    } else if (kind == 11 && !g->variables_are_placed && one_in(g, 3)) {
        g->variables_are_placed = true;
        put(g, "\tvariables\n");
    } else if (kind == 12 && one_in(g, 2)) {
        put(g, one_in(g, 2) ? "\nstart\n\fpart two\n" : "\nstart 4\n\f\n/ another tape\n");
    } else {
        line(g);
    }
}

// Changes a character or a word somewhere between the first title and the last line.
static void slip(Generator *g, size_t first, size_t end) {
    static const char *const insertions[] = {
        " ",
        "\t",
        "\n",
        ",",
        "/",
        "=",
        "(",
        ")",
        "-",
        "+",
        ".",
        "\\",
        "A",
        "z",
        "8",
        "0",
        "*",
        ";",
        "zz ",
        "\ta,",
        "\trepeat 2,",
        "\tterm\n",
        "\tconstants\n",
        "\tvariables\n",
        "\tdecimal ",
        "\texpunge\n",
        "\tnoinput\n",
        " load ",
        "\t100/",
    };
    size_t at = first + below(g, end - first);
    const char *inserted = one_in(g, 3) ? "" : PICK(g, insertions);
    size_t removed = !*inserted || one_in(g, 4);
    const char *rest =
        m1_arena_string(g->out->arena, g->out->items + at + removed, g->out->count - at - removed);
    g->out->count = at;
    put(g, inserted);
    put(g, rest);
}

bool generate_program(M1Buffer *out, uint32_t seed) {
    static const char *const titles[] = {"probe", "Test No. 7 (v2, 50%)", "/ a comment", "ab@cd",
                                         "  x\ty"};
    Generator generator = {.out = out, .state = seed * UINT64_C(0x9e3779b97f4a7c15)};
    Generator *g = &generator;
    g->avoids_zeros = !one_in(g, 3);
    m1_buffer_printf(out, "%s\n", PICK(g, titles));
    size_t first = out->count;
    for (size_t i = 0; i < SYMBOLS - 1; i++) {
        m1_buffer_printf(out, "%s=%o\n", symbols[i], below(g, 6));
    }
    for (unsigned sections = 3 + below(g, 30); sections; sections--) {
        section(g);
    }
    while (g->tags_defined < TAGS) {
        m1_buffer_printf(out, "%s,%s", tags[g->tags_defined++], one_in(g, 2) ? "\t0\n" : "\t");
    }
    put(g, g->variables_are_placed ? "\tconstants\n" : "\tconstants\n\tvariables\n");
    size_t end = out->count - 1;
    m1_buffer_printf(out, "start %s\n", one_in(g, 8) ? "" : PICK(g, tags));
    bool slips = one_in(g, 3) && !strchr(m1_buffer_string(out), '\f');
    if (slips) {
        slip(g, first, end);
    }
    return slips;
}
