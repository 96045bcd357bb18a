// A symbol is two words, its name and its value. simtools macro1 punches them as blocks from 5000.
// MACRO punches its own table, which ends at 7750, then its macros, and then its own start word.
//
// In a program of several fields, the value 10204 may be an address, of which an instruction takes
// only 204, or a plain number. So its tape has a second table after the start word, where DDT does
// not read, which repeats the symbols that are addresses.

#include "tape/symbol_tape.h"

#include "pdp1/fiodec.h"
#include "tape/loader.h"

#include <ctype.h>
#include <stdlib.h>

enum {
    NAME_CODES = 3,
    SIMTOOLS_PAD = 014,
    SIMTOOLS_TABLE = 05000,
    ASCII = 128,
    MACRO_TABLE_END = 07750,
    MACRO_START = 01417,
    MOST_SYMBOLS = (M1_FIELD_WORDS - SIMTOOLS_TABLE) / 2,
};

// Turns three codes into a word that sorts as the name does, and back.
static M1Word swap_zones(M1Word word) {
    return word ^ (word & 0202020) << 1;
}

// simtools macro1 enters a name in its sorted table when it first meets it, over the entry that
// will follow it. A name of one letter leaves that entry's third character, which gets punched.
// This is as much of that table as it takes to know them, by first character.
typedef struct {
    const char *least[ASCII]; // of the longer names
    bool has_letter[ASCII];
    char leftover[ASCII];
} Table;

static void enter(Table *table, const char *name) {
    unsigned first = (uint8_t)name[0] % ASCII;
    if (name[1]) {
        const char *least = table->least[first];
        table->least[first] = least && strcmp(least, name) < 0 ? least : name;
        return;
    }
    if (table->has_letter[first]) {
        return;
    }
    unsigned next = first;
    while (next + 1 < ASCII && !table->has_letter[next] && !table->least[next]) {
        next++;
    }
    if (table->has_letter[next]) {
        table->leftover[first] = table->leftover[next];
    } else if (table->least[next]) {
        table->leftover[first] = table->least[next][2];
    }
    table->has_letter[first] = true;
}

static void fill_table(Table *table, const M1SymbolTapeOptions *options) {
    static const char words[][7] = {
        "charac", "consta", "decima", "define", "expung", "flexo",
        "noinpu", "octal",  "repeat", "start",  "text",   "variab",
    };
    table->has_letter['i'] = true;
    for (size_t i = 0; i < m1_instruction_count; i++) {
        if (m1_instructions[i].flags & M1_IN_SIMTOOLS) {
            enter(table, m1_instructions[i].name);
        }
    }
    for (size_t i = 0; i < M1_COUNT(words); i++) {
        enter(table, words[i]);
    }
    for (size_t i = 0; i < options->mention_count; i++) {
        enter(table, options->mentions[i]);
    }
}

static M1Word code_of(char letter) {
    return letter ? m1_fiodec_key((uint32_t)tolower((uint8_t)letter)).code : SIMTOOLS_PAD;
}

static M1Word name_word(const Table *table, const char *name, bool pad_as_macro) {
    size_t length = strnlen(name, NAME_CODES);
    M1Word word = 0;
    for (size_t i = 0; i < NAME_CODES; i++) {
        M1Word code = 0;
        if (i < length || (i == length && !pad_as_macro)) {
            code = code_of(name[i]);
        } else if (!pad_as_macro) {
            code = code_of(table->leftover[(uint8_t)name[0] % ASCII]);
        }
        word = word << 6 | code;
    }
    return swap_zones(word) ^ M1_SIGN;
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const M1Symbol *)a)->name, ((const M1Symbol *)b)->name);
}

static bool is_address(const M1Symbol *symbol) {
    return symbol->kind < M1_SYMBOL_ASSIGNED && symbol->kind != M1_SYMBOL_FROM_TAPE;
}

void m1_symbol_tape_write(M1Buffer *out, const M1Symbols *all, const M1SymbolTapeOptions *options,
                          M1Diagnostics *diags) {
    Table table = {0};
    fill_table(&table, options);
    M1Symbol *kept = M1_NEW(out->arena, M1Symbol, all->count + 1);
    size_t count = 0;
    bool has_fields = false;
    M1_EACH (const M1Symbol, symbol, *all) {
        if (!symbol->is_local) { // In three characters it would be the same as its routine.
            kept[count++] = *symbol;
            enter(&table, symbol->name);
            has_fields |= symbol->kind < M1_SYMBOL_FROM_TAPE && symbol->value >= M1_FIELD_WORDS;
        }
    }
    if (count > MOST_SYMBOLS) {
        m1_diag_report(diags, M1_E_LIMIT, (M1Span){0},
                       "a symbol tape holds at most %d symbols, and this program has %zu",
                       MOST_SYMBOLS, count);
        return;
    }
    qsort(kept, count, sizeof *kept, by_name);
    M1Punch punch;
    m1_punch_begin(&punch, out, &(M1PunchOptions){.no_loader = options->no_loader});
    for (int is_second = 0; is_second <= has_fields; is_second++) {
        uint32_t address = SIMTOOLS_TABLE;
        for (const M1Symbol *symbol = kept; symbol < kept + count; symbol++) {
            if (!is_second || is_address(symbol)) {
                m1_punch_word(&punch, address++,
                              name_word(&table, symbol->name, options->pad_as_macro));
                m1_punch_word(&punch, address++, symbol->value);
            }
        }
        m1_punch_start(&punch, 0);
        m1_buffer_fill(out, 0, M1_SIMTOOLS_LEADER);
    }
}

// Spells a name into `name`, and returns whether it is one.
static bool spell_name(M1Word word, char name[NAME_CODES + 1]) {
    M1Word codes = swap_zones(word ^ M1_SIGN);
    memset(name, 0, NAME_CODES + 1);
    for (int i = 0; i < NAME_CODES; i++) {
        unsigned code = codes >> (12 - 6 * i) & 077;
        if (code == M1_FIODEC_SPACE || code == SIMTOOLS_PAD) {
            break;
        }
        name[i] = m1_fiodec_glyph(code, false)[0];
        if (!isalnum((uint8_t)name[i])) {
            return false;
        }
    }
    return name[0] != '\0';
}

// Returns the table's place, which is the tape's first run of consecutive blocks.
static M1TapeBlock find_table(const M1ObjectTape *tape) {
    const M1TapeBlock *blocks = tape->blocks.items;
    M1TapeBlock run = {.first = tape->blocks.count ? blocks[0].first : SIMTOOLS_TABLE};
    for (size_t i = 0; i < tape->blocks.count && blocks[i].first == run.first + run.count; i++) {
        run.count += blocks[i].count;
    }
    return run;
}

bool m1_symbol_tape_is_table(const M1ObjectTape *tape) {
    M1TapeBlock run = find_table(tape);
    bool is_ours = run.first == SIMTOOLS_TABLE && tape->image.start == 0;
    char name[NAME_CODES + 1];
    for (uint32_t i = 0; is_ours && i < run.count; i += 2) {
        is_ours = spell_name(tape->image.words[run.first + i], name);
    }
    return is_ours ||
           (run.first + run.count == MACRO_TABLE_END + 1 && tape->image.start == MACRO_START);
}

// MACRO's table also holds the instructions, which every assembler has.
static bool is_permanent(const char *name, M1Word value) {
    const M1Instruction *row = m1_instruction_named(name, strlen(name));
    return row && row->word == value;
}

static M1Symbols read_table(const M1ObjectTape *tape) {
    M1Arena *arena = tape->image.arena;
    M1Symbols symbols = {0};
    M1TapeBlock run = find_table(tape);
    for (uint32_t address = run.first; address + 1 < run.first + run.count; address += 2) {
        char name[NAME_CODES + 1];
        M1Word value = tape->image.words[address + 1];
        if (spell_name(tape->image.words[address], name) && !is_permanent(name, value)) {
            M1_PUSH(arena, &symbols) =
                (M1Symbol){.name = m1_arena_string(arena, name, strlen(name)),
                           .value = value,
                           .kind = M1_SYMBOL_FROM_TAPE};
        }
    }
    return symbols;
}

// Both tables are in the same order.
static void mark_addresses(M1Symbols *symbols, M1Symbols addresses) {
    for (size_t i = 0, next = 0; i < symbols->count && next < addresses.count; i++) {
        M1Symbol *symbol = &symbols->items[i];
        if (symbol->value == addresses.items[next].value &&
            strcmp(symbol->name, addresses.items[next].name) == 0) {
            symbol->kind = M1_SYMBOL_ADDRESS_FROM_TAPE;
            next++;
        }
    }
}

M1Symbols m1_symbol_tape_read(const M1File *file, M1Diagnostics *diags) {
    M1Arena *arena = diags->sources->arena;
    M1ObjectTape *tape = m1_object_read(arena, file);
    while (m1_object_check(tape, diags) && !m1_symbol_tape_is_table(tape)) {
        if (!m1_object_read_next(tape, arena)) {
            m1_diag_report(diags, M1_E_TAPE_FORMAT, m1_source_span(file, 0, 0),
                           "this is a program's tape and holds no symbols; 'macro1 -s' punches a "
                           "symbol tape");
            break;
        }
    }
    if (!m1_symbol_tape_is_table(tape)) {
        return (M1Symbols){0};
    }
    M1Symbols symbols = read_table(tape);
    if (m1_object_read_next(tape, arena) && !tape->has_loader && m1_symbol_tape_is_table(tape) &&
        m1_object_check(tape, diags)) {
        mark_addresses(&symbols, read_table(tape));
    }
    return symbols;
}
