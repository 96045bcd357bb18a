// A diff as text. Each run of differences has a heading with its kind and symbol+offset, and each
// word has a line with its address, its value, the instruction and the source line. The sum of the
// differences comes last.

#include "base/text.h"
#include "diff/diff.h"
#include "pdp1/spell.h"

enum { INSTRUCTION_WIDTH = 18, MOST_NAMES = 12 };

#define BOLD "\033[1m"
#define RED "\033[31m"
#define GREEN "\033[32m"
#define CYAN "\033[36m"

typedef struct {
    M1Buffer *out;
    const M1Diff *diff;
    bool colour;
    const M1AddressNames *names[M1_SIDES];
} Report;

static const char *const kind_names[] = {"changed", "inserted", "deleted", "moved"};

static void begin_line(const Report *report, const char *colour, const char *text) {
    m1_buffer_text(report->out, report->colour ? colour : "");
    m1_buffer_text(report->out, text);
}

static void end_line(const Report *report) {
    m1_buffer_text(report->out, report->colour ? "\033[m\n" : "\n");
}

static void begin_side(const Report *report, int side) {
    begin_line(report, side == M1_BEFORE ? RED : GREEN, side == M1_BEFORE ? "- " : "+ ");
}

// Returns the line that made a word, or nowhere. For a constant it is that of the first use.
static M1Place line_of(const M1Program *program, uint32_t address) {
    uint32_t listed = M1_TABLE_GET(&program->listed_lines, address);
    if (listed) {
        M1Place place = m1_source_place(program->sources, (M1Span){listed, 0});
        place.text += place.offset; // past the columns
        place.length -= place.offset;
        return place;
    }
    const M1Event *event = m1_program_origin(program, address);
    if (!event) {
        return (M1Place){0};
    }
    return m1_source_place(program->sources, event->kind == M1_EVENT_CONSTANT
                                                 ? event->subject
                                                 : m1_diag_outermost(event->span, event->frame));
}

static void put_word(const Report *report, const M1Difference *difference, int side) {
    if (difference->addresses[side] == M1_NOWHERE) {
        return;
    }
    M1Buffer *out = report->out;
    const M1Program *program = report->diff->sides[side].program;
    uint32_t address = (uint32_t)difference->addresses[side];
    M1Word word = program->image.words[address];
    begin_side(report, side);
    m1_buffer_octal(out, address, 4);
    m1_buffer_char(out, ' ');
    m1_buffer_octal(out, word, 6);
    m1_buffer_text(out, "  ");
    size_t column = out->count;
    if (difference->has_constant[side] && m1_spell_operation(out, word)) {
        m1_buffer_char(out, '(');
        m1_buffer_octal(out, program->image.words[m1_address_operand(address, word)], 1);
    } else {
        m1_spell_word_at(out, address, word, report->names[side]);
    }
    M1Place line = line_of(program, address);
    if (line.file) {
        size_t width = out->count - column;
        m1_buffer_fill(out, ' ', width < INSTRUCTION_WIDTH ? INSTRUCTION_WIDTH + 2 - width : 2);
        m1_source_show_line(out, line);
    }
    end_line(report);
}

// The new side names a place, unless only the old one has a name for it.
static void put_heading(const Report *report, const M1Difference *difference) {
    const int *addresses = difference->addresses;
    bool by_old = addresses[M1_AFTER] == M1_NOWHERE ||
                  (addresses[M1_BEFORE] != M1_NOWHERE &&
                   !m1_symbols_near(report->names[M1_AFTER], (uint32_t)addresses[M1_AFTER]) &&
                   m1_symbols_near(report->names[M1_BEFORE], (uint32_t)addresses[M1_BEFORE]));
    int side = by_old ? M1_BEFORE : M1_AFTER;
    begin_line(report, CYAN, kind_names[difference->kind]);
    m1_buffer_text(report->out, " at ");
    m1_symbols_show_address(report->out, report->names[side], (uint32_t)addresses[side]);
    if (difference->kind == M1_DIFF_BLOCK) {
        m1_buffer_printf(report->out, ": %u words, from %04o to %04o", difference->length,
                         (unsigned)addresses[M1_BEFORE], (unsigned)addresses[M1_AFTER]);
    }
    m1_buffer_text(report->out, difference->is_astray ? ": it now leads to another word" : "");
    end_line(report);
}

// Words that are inserted or deleted together share a heading.
static bool continues(const M1Difference *last, const M1Difference *next) {
    int side = next->kind == M1_DIFF_DELETED ? M1_BEFORE : M1_AFTER;
    return next->kind == last->kind && next->addresses[1 - side] == M1_NOWHERE &&
           next->addresses[side] == last->addresses[side] + 1;
}

static void put_start(const Report *report, int side) {
    const M1Image *image = &report->diff->sides[side].program->image;
    begin_side(report, side);
    if (image->has_start) {
        m1_buffer_octal(report->out, image->start, 4);
        m1_buffer_text(report->out, "         start ");
        m1_symbols_show_address(report->out, report->names[side], image->start);
    } else {
        m1_buffer_text(report->out, "none");
    }
    end_line(report);
}

static void put_differences(const Report *report) {
    const M1Diff *diff = report->diff;
    for (size_t i = 0; i < diff->differences.count; i++) {
        const M1Difference *difference = &diff->differences.items[i];
        if (i == 0 || !continues(difference - 1, difference)) {
            put_heading(report, difference);
        }
        for (int side = 0; side < M1_SIDES && difference->kind != M1_DIFF_BLOCK; side++) {
            put_word(report, difference, side);
        }
    }
    if (diff->start_changed) {
        begin_line(report, CYAN, "changed start address");
        end_line(report);
        put_start(report, M1_BEFORE);
        put_start(report, M1_AFTER);
    }
}

static void put_counts(M1Buffer *out, const M1Diff *diff) {
    const char *comma = "";
    for (int kind = 0; kind < M1_DIFF_KINDS; kind++) {
        size_t count = diff->counts[kind];
        if (count) {
            m1_buffer_printf(out, "%s%zu %s %s%s", comma, count, kind_names[kind],
                             kind == M1_DIFF_BLOCK ? "block" : "word", m1_text_plural(count));
            comma = ", ";
        }
    }
    if (diff->start_changed) {
        m1_buffer_printf(out, "%sanother start address", comma);
    }
    m1_buffer_text(out, *comma || diff->start_changed ? "\n" : "");
}

static void put_reordered(const Report *report) {
    size_t count = report->diff->reordered.count;
    m1_buffer_printf(report->out, "%zu variables are in another order:", count);
    for (size_t i = 0; i < count && i < MOST_NAMES; i++) {
        uint32_t address = report->diff->reordered.items[i];
        const M1Symbol *symbol = m1_symbols_near(report->names[M1_BEFORE], address);
        bool is_named =
            symbol && (address == symbol->value || address - symbol->value < symbol->size);
        m1_buffer_char(report->out, ' ');
        m1_symbols_show_address(report->out, is_named ? report->names[M1_BEFORE] : NULL, address);
    }
    m1_buffer_text(report->out, count > MOST_NAMES ? " ...\n" : "\n");
}

static void put_sum(const Report *report) {
    const M1Diff *diff = report->diff;
    put_counts(report->out, diff);
    if (diff->reordered.count) {
        put_reordered(report);
    }
    if (diff->moved) {
        m1_buffer_printf(report->out, "%zu %s a moved address%s\n", diff->moved,
                         diff->moved == 1 ? "word only moved or follows"
                                          : "words only moved or follow",
                         diff->start_moved ? ", as does the start" : "");
    } else if (diff->start_moved) {
        m1_buffer_text(report->out, "the start follows a moved address\n");
    }
}

void m1_diff_report(M1Buffer *out, const M1Diff *diff, bool brief, bool colour) {
    if (m1_diff_is_empty(diff)) {
        return;
    }
    Report report = {out, diff, colour, {0}};
    for (int side = 0; side < M1_SIDES; side++) {
        // Where nothing has moved, a tape can go by the names of the other side.
        const M1Program *program = diff->sides[side].program;
        bool borrows = !program->symbols.count && !diff->moved && !diff->counts[M1_DIFF_INSERTED] &&
                       !diff->counts[M1_DIFF_DELETED];
        report.names[side] = &diff->sides[borrows ? 1 - side : side].program->names;
        if (!brief) {
            begin_line(&report, BOLD, side == M1_BEFORE ? "--- " : "+++ ");
            m1_text_show(out, diff->sides[side].name, strlen(diff->sides[side].name));
            end_line(&report);
        }
    }
    if (!brief) {
        put_differences(&report);
    }
    put_sum(&report);
}
