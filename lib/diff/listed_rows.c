// Building a program from the rows of a listing. The words come from the columns alone. The source
// text gives only names, and which value is the start address, for a listing that does not say.

#include "diff/listed_rows.h"

#include "listing/page.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

enum { START = 1, DEFINE = 2, TERMINATE = 4, CONSTANTS = 8, VARIABLES = 16 };

static const char *skip_blanks(const char *at, const char *end) {
    while (at < end && (*at == ' ' || *at == '\t')) {
        at++;
    }
    return at;
}

static const char *skip_name(const char *at, const char *end) {
    while (at < end && isalnum((uint8_t)*at)) {
        at++;
    }
    return at;
}

static M1Symbol *add_symbol(M1Rows *rows, const char *name, const char *end, M1SymbolKind kind) {
    M1Arena *arena = rows->program->sources->arena;
    M1_PUSH(arena, &rows->symbols) =
        (M1Symbol){.name = m1_arena_string(arena, name, (size_t)(end - name)), .kind = kind};
    return &rows->symbols.items[rows->symbols.count - 1];
}

static unsigned pseudo_instruction(const char *name, const char *after, const char *end) {
    static const char names[][10] = {"start", "define", "terminate", "constants", "variables"};
    size_t length = (size_t)(after - name);
    if (length < 4 || (after < end && *after != ' ' && *after != '\t')) {
        return 0;
    }
    for (size_t i = 0; i < M1_COUNT(names); i++) {
        if (strncasecmp(name, names[i], length) == 0) {
            bool is_bare = after == end || *after == '\t' || skip_blanks(after, end) == end;
            return 1U << i == START && is_bare ? 0 : 1U << i;
        }
    }
    return 0;
}

// A tag counts only at the head of a line, where its value is that of the line's first row.
static void read_source_line(M1Rows *rows, const char *at, const char *end) {
    rows->statements = 0;
    for (bool is_head = true; (at = skip_blanks(at, end)) < end && *at != '/';) {
        const char *after = skip_name(at, end);
        if (after > at && after < end && *after == ',') {
            if (is_head && !rows->in_definition && at + strspn(at, "0123456789") < after) {
                add_symbol(rows, at, after, M1_SYMBOL_TAG);
            }
            at = after + 1;
            continue;
        }
        unsigned statement = pseudo_instruction(at, after, end);
        rows->statements |= statement;
        rows->in_definition =
            statement == DEFINE || (rows->in_definition && statement != TERMINATE);
        is_head = false;
        at = memchr(after, '\t', (size_t)(end - after));
        at = at ? at : end;
    }
}

// The tags that wait for a value take that of a word, or the location that an origin leaves.
static void place_tags(M1Rows *rows, const M1Row *row, bool is_origin) {
    if (is_origin && !rows->knows_location) {
        rows->symbols.count = rows->placed;
    }
    for (; rows->placed < rows->symbols.count; rows->placed++) {
        rows->symbols.items[rows->placed].value = is_origin ? rows->location : row->address;
    }
}

// As "v" or "table(20)".
static void take_variable(M1Rows *rows, const M1Row *row) {
    const char *name = skip_blanks(row->text, row->end);
    const char *after = skip_name(name, row->end);
    if (after > name) {
        M1Symbol *symbol = add_symbol(rows, name, after, M1_SYMBOL_VARIABLE);
        symbol->value = row->address;
        symbol->size = *after == '(' ? (uint32_t)strtoul(after + 1, NULL, 8) % M1_CORE_WORDS : 1;
        rows->placed = rows->symbols.count;
        rows->location = row->address + symbol->size;
        rows->knows_location = true;
    }
}

static void take_word(M1Rows *rows, const M1Row *row, M1Span text) {
    M1Program *program = rows->program;
    M1Event *event = M1_NEW(program->sources->arena, M1Event, 1);
    event->kind = M1_EVENT_WORD;
    event->span = row->mark == M1_MARK_CONSTANT ? text : rows->line;
    program->origins[row->address] = event;
    m1_image_store(&program->image, row->address, row->word);
    if (row->mark == M1_MARK_CONSTANT || rows->statements == CONSTANTS) {
        program->image.use[row->address] = M1_USE_CONSTANT;
    }
}

void m1_rows_take(M1Rows *rows, const M1Row *row) {
    M1Span text = m1_source_span(rows->file, (size_t)(row->text - rows->file->text),
                                 (size_t)(row->end - row->text));
    if (row->mark == M1_MARK_SOURCE) {
        rows->line = M1_PUSH(rows->program->sources->arena, &rows->program->listed_lines) = text;
        read_source_line(rows, row->text, row->end);
    }
    if (!row->has_address) {
        if (row->has_word && (rows->statements & START)) {
            rows->program->image.has_start = true;
            rows->program->image.start = row->word & M1_ADDRESS_MASK;
        }
        return;
    }
    bool is_pool = rows->statements & (CONSTANTS | VARIABLES);
    place_tags(rows, row, !row->has_word && !is_pool);
    rows->knows_location = !is_pool;
    rows->location = row->address + row->has_word;
    if (row->has_word) {
        take_word(rows, row, text);
    } else if (row->mark == M1_MARK_VARIABLE) {
        take_variable(rows, row);
    }
}

// The table does not tell tags from other symbols, so it names only what no row has shown.
void m1_rows_take_symbol(M1Rows *rows, const char *text, const char *end) {
    const char *name = skip_blanks(text, end);
    const char *after = skip_name(name, end);
    const char *digits = skip_blanks(after, end);
    if (after == name || strspn(digits, "01234567") != M1_LISTING_WORD_WIDTH) {
        return;
    }
    M1Word value = (M1Word)strtoul(digits, NULL, 8);
    if (value < M1_CORE_WORDS && !m1_image_loads(&rows->program->image, value)) {
        rows->symbols.count = rows->placed;
        add_symbol(rows, name, after, M1_SYMBOL_FROM_TAPE)->value = value;
        rows->placed++;
    }
}
