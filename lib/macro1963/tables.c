// The room that a program takes in the core of DEC's MACRO itself. Macros grow up from one end and
// symbols down from the other, and in pass 2 the constants lie where the macros ended in pass 1.
// A word of a body that is 0 takes no room, so a later symbol can make the macros longer in pass 2,
// and then they and the constants spoil each other without a word of warning.
//
// A macro is three words of name and link, a string of code bits, and the words that are not 0.
// The figures were found by looking at MACRO's core after each pass.

#include "macro1963/model.h"

enum { TABLE_WORDS = 1407, HEADER_WORDS = 3, END_BITS = 4, DUMMY_BITS = 9, WORD_BITS = 18 };
enum { SYMBOL_WORDS = 2, MOST_DUMMIES_IN_WORD = 15, ROOM_WITHOUT_CHECK = 2 };

static const uint8_t item_bits[] = {
    [M1_ITEM_WORD] = 2, [M1_ITEM_CONSTANT] = 11, [M1_ITEM_ASSIGNMENT] = 12};

static M1Tables *tables_of(const M1Assembler *as) {
    return &m1_1963_model(as)->tables;
}

static uint32_t macro_words(const M1Tables *tables) {
    return tables->words + (tables->bits + WORD_BITS - 1) / WORD_BITS;
}

void m1_tables_check(M1Assembler *as, M1Span span) {
    const M1Tables *tables = tables_of(as);
    uint32_t macros = macro_words(tables);
    macros = macros > tables->first_words ? macros : tables->first_words;
    if (as->unit.assembly && macros + SYMBOL_WORDS * as->table.defined > TABLE_WORDS) {
        m1_1963_refuse(as, "sce", span,
                       "the tables of DEC's MACRO are full here\n"
                       "they have %d words: %u symbols take %d each, and the macros take %u",
                       TABLE_WORDS, as->table.defined, SYMBOL_WORDS, macros);
        as->unit.is_stopped = as->unit.is_muted = true;
    }
}

void m1_tables_take_slot(M1Assembler *as, M1Span span) {
    if (tables_of(as)->slots++ == M1_1963_MOST_DUMMIES) {
        m1_1963_refuse(as, "tmp", span,
                       "DEC's MACRO allows a macro at most %d dummies and constants, with those of "
                       "a macro that it calls",
                       M1_1963_MOST_DUMMIES);
    }
}

void m1_tables_add_dummies(M1Assembler *as, size_t count, M1Span span) {
    tables_of(as)->bits += DUMMY_BITS * (uint32_t)count;
    if (count > MOST_DUMMIES_IN_WORD) {
        m1_1963_refuse(as, "tmp", span,
                       "DEC's MACRO adds at most %d dummies and constants into one word",
                       MOST_DUMMIES_IN_WORD);
    }
}

void m1_tables_add(M1Assembler *as, M1Item item, M1Word word, M1Span span) {
    // A call copies every turn of a repeat from the last one. Where the turns differ, a minus zero
    // may really be plus, so it is counted as taking no room, which errs toward a refusal.
    bool may_be_zero = word == M1_MINUS_ZERO && tables_of(as)->turns_differ && as->context.call &&
                       as->context.repeats;
    tables_of(as)->bits += item_bits[item];
    tables_of(as)->words += word != 0 && !may_be_zero;
    m1_tables_check(as, span);
}

void m1_tables_begin_macro(M1Assembler *as) {
    M1Tables *tables = tables_of(as);
    tables->last_start = tables->words;
    tables->words += HEADER_WORDS;
    tables->bits = END_BITS;
    tables->slots = 0;
}

static void report_clash(M1Assembler *as, M1Span span, const char *what) {
    if (tables_of(as)->has_clashed) {
        return;
    }
    M1Diagnostic *report = m1_report(
        as, M1_E_TABLES_CLASH, span,
        "DEC's MACRO would spoil %s here, since its macros take more room in pass 2 than in pass 1",
        what);
    m1_diag_note(as->diags, report, tables_of(as)->grown->span,
                 "in this macro, a word is 0 until a later symbol is known; define that symbol "
                 "above the macro, or pass it as an argument");
    tables_of(as)->has_clashed = true;
}

void m1_tables_end_macro(M1Assembler *as, const M1Macro *macro) {
    M1Tables *tables = tables_of(as);
    M1Model *model = m1_1963_model(as);
    while (model->rooms.count <= macro->number) {
        M1_PUSH(as->arena, &model->rooms) = (M1MacroRoom){0};
    }
    M1MacroRoom *room = &model->rooms.items[macro->number];
    room->start = tables->last_start;
    tables->words = macro_words(tables);
    tables->bits = 0;
    uint32_t size = tables->words - room->start;
    if (as->pass.is_final && size > room->words) {
        tables->grown = macro;
    }
    room->words = size;
    m1_tables_check(as, macro->span);
    // The first of its words that lie among the constants is at this one's place in the pool.
    uint32_t first = room->start > tables->first_words ? room->start - tables->first_words : 0;
    if (tables->grown && tables->words > tables->first_words &&
        as->pass.pool.constants.count > first) {
        report_clash(as, macro->span, "a constant");
    }
}

void m1_tables_store_constant(M1Assembler *as, M1Span use) {
    M1Tables *tables = tables_of(as);
    uint32_t place = tables->first_words + (uint32_t)as->pass.pool.constants.count;
    if (tables->grown && place <= tables->words) {
        tables->is_spoilt = true;
        // The search for any name may go through that header.
        if (tables->last_start + HEADER_WORDS > tables->first_words) {
            report_clash(as, use, "a macro");
        }
    }
    if (!tables->has_clashed &&
        place + SYMBOL_WORDS * as->table.defined + ROOM_WITHOUT_CHECK > TABLE_WORDS) {
        m1_report(as, M1_E_TABLES_CLASH, use,
                  "the tables of DEC's MACRO have no room for this constant, and it would "
                  "spoil a symbol");
        tables->has_clashed = true;
    }
}

void m1_tables_use_macro(M1Assembler *as, const M1Macro *macro, M1Span span) {
    const M1Tables *tables = tables_of(as);
    const M1MacroRoom *rooms = m1_1963_model(as)->rooms.items;
    if (tables->is_spoilt && macro->pass >= as->unit.first_pass &&
        rooms[macro->number].start + rooms[macro->number].words > tables->first_words) {
        report_clash(as, span, "a macro");
    }
}
