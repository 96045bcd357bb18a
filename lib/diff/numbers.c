// Sources and listings are read alike, as lines of text, so that any two can be compared. The
// reading is rough, but the same on both sides, and a name that it does not know may be an address.

#include "diff/numbers.h"

#include "diff/lines.h"

#include <ctype.h>
#include <strings.h>

enum { SHORTEST_ABBREVIATION = 4, LONGEST_KEY = 6, DEEPEST = 64 };

typedef struct {
    const char *at, *end;
} Text;

typedef struct M1Meaning {
    M1_VECTOR(Text) texts; // a macro's body, or all that is assigned to a symbol
    bool is_macro, is_read;
    M1Makeup makeup;
} Meaning;

static uint64_t mix(uint64_t hash, uint64_t more) {
    return m1_map_extend(hash ^ more, 1);
}

static uint64_t hash_of(Text text) {
    uint64_t hash = 0;
    for (; text.at < text.end; text.at++) {
        hash = mix(hash, (uint8_t)*text.at | 040U);
    }
    return hash;
}

static bool is_blank(char c) {
    return c == ' ' || c == '\t';
}

// Takes the next name or number, or else one sign. It is empty at the end, and at a comment.
static inline Text take_token(Text *line, bool is_first) {
    while (line->at < line->end && is_blank(*line->at)) {
        line->at++;
    }
    Text token = {line->at, line->at};
    if (token.at == line->end || (*token.at == '/' && (is_first || is_blank(token.at[-1])))) {
        return token;
    }
    while (token.end < line->end && isalnum((uint8_t)*token.end)) {
        token.end++;
    }
    token.end += token.end == token.at;
    line->at = token.end;
    return token;
}

static bool abbreviates(Text token, const char *word) {
    size_t length = (size_t)(token.end - token.at);
    return length >= SHORTEST_ABBREVIATION && (*token.at | 040) == *word &&
           strncasecmp(token.at, word, length) == 0;
}

static Meaning *meaning_at(M1Numbers *numbers, uint64_t key) {
    uint32_t *place = m1_map_at(&numbers->places, numbers->arena, key);
    if (!*place) {
        M1_PUSH(numbers->arena, &numbers->meanings) = M1_NEW(numbers->arena, Meaning, 1);
        *place = (uint32_t)numbers->meanings.count;
    }
    return numbers->meanings.items[*place - 1];
}

static Meaning *meaning_of(M1Numbers *numbers, const char *name) {
    return meaning_at(numbers, hash_of((Text){name, name + strlen(name)}));
}

static Meaning *define_macro(M1Numbers *numbers, Text name) {
    Meaning *macro = meaning_at(numbers, hash_of(name));
    macro->is_macro = true;
    uint32_t place = m1_map_get(&numbers->places, hash_of(name));
    for (ptrdiff_t length = SHORTEST_ABBREVIATION;
         length <= LONGEST_KEY && length < name.end - name.at; length++) {
        uint32_t *other =
            m1_map_at(&numbers->places, numbers->arena, hash_of((Text){name.at, name.at + length}));
        *other = *other ? *other : place;
    }
    return macro;
}

typedef struct {
    bool awaits_name;
    Meaning *macro; // that is being defined
} Definer;

static const char *end_of_cell(Text line) {
    const char *tab = memchr(line.at, '\t', (size_t)(line.end - line.at));
    return tab ? tab : line.end;
}

static void learn_line(M1Numbers *numbers, Definer *definer, Text line) {
    Text rest = line;
    Text token = take_token(&rest, true);
    if (definer->macro) {
        M1_PUSH(numbers->arena, &definer->macro->texts) = line;
    } else if (!definer->awaits_name && !abbreviates(token, "define") &&
               !memchr(line.at, '=', (size_t)(line.end - line.at))) {
        return;
    }
    for (Text last = {token.at, token.at}; token.at < token.end; token = take_token(&rest, false)) {
        if (definer->awaits_name) {
            *definer = (Definer){.macro = define_macro(numbers, token)};
            M1_PUSH(numbers->arena, &definer->macro->texts) = (Text){end_of_cell(rest), rest.end};
        } else if (abbreviates(token, "define") || abbreviates(token, "terminate")) {
            *definer = (Definer){.awaits_name = abbreviates(token, "define")};
        } else if (*token.at == '=') {
            Meaning *symbol = meaning_at(numbers, hash_of(last));
            M1_PUSH(numbers->arena, &symbol->texts) = (Text){rest.at, end_of_cell(rest)};
            rest.at = end_of_cell(rest);
        }
        last = token;
    }
}

static void learn_assembly(M1Numbers *numbers, const M1Assembly *assembly) {
    Definer definer = {0};
    for (size_t i = 0; assembly && i < assembly->file_count; i++) {
        const char *end = assembly->files[i]->text + assembly->files[i]->size;
        for (Text line = {assembly->files[i]->text, NULL}; line.at < end; line.at = line.end + 1) {
            line.end = memchr(line.at, '\n', (size_t)(end - line.at));
            learn_line(numbers, &definer, line);
        }
    }
}

static void learn_program(M1Numbers *numbers) {
    const M1Program *program = numbers->side->program;
    for (size_t i = 0; i < m1_instruction_count; i++) {
        meaning_of(numbers, m1_instructions[i].name)->makeup.has_instruction = true;
    }
    learn_assembly(numbers, program->base.assembly);
    for (size_t i = 0; i < program->patches.count; i++) {
        learn_assembly(numbers, program->patches.items[i].assembly);
    }
    Definer definer = {0};
    for (size_t i = 0; i < program->listed_lines.count; i++) {
        M1Span span = program->listed_lines.items[i];
        const char *text = m1_source_text(program->sources, span);
        learn_line(numbers, &definer, (Text){text, text + span.length});
    }
    for (size_t i = 0; i < program->symbols.count; i++) {
        if (program->symbols.items[i].kind == M1_SYMBOL_ASSIGNED) { // it may be from -D
            meaning_of(numbers, program->symbols.items[i].name);
        }
    }
}

static void read_meaning(M1Numbers *numbers, Meaning *meaning, unsigned depth);

// The numbers that go into a symbol for an address only say where that has moved to. Returns
// whether the name is such a symbol.
static bool add_name(M1Numbers *numbers, M1Makeup *makeup, Text name, unsigned depth) {
    uint32_t place = m1_map_get(&numbers->places, hash_of(name));
    if (!place || depth == DEEPEST) {
        return !abbreviates(name, "terminate") && !abbreviates(name, "repeat");
    }
    Meaning *meaning = numbers->meanings.items[place - 1];
    read_meaning(numbers, meaning, depth + 1);
    const M1Makeup own = meaning->makeup;
    bool is_address = !meaning->is_macro && (own.has_address || own.has_constant);
    if (own.numbers && !is_address) {
        makeup->numbers = mix(makeup->numbers, own.numbers);
    }
    makeup->has_address |= own.has_address && meaning->is_macro;
    makeup->has_instruction |= own.has_instruction;
    makeup->has_constant |= own.has_constant;
    makeup->has_nested_constant |= own.has_nested_constant;
    return is_address;
}

static bool is_number(Text token) {
    while (token.at < token.end && isdigit((uint8_t)*token.at)) {
        token.at++;
    }
    return token.at == token.end;
}

// Takes in a token from the head of `rest`, and returns whether it stands for an address.
static bool add_token(M1Numbers *numbers, M1Makeup *makeup, Text token, Text *rest,
                      unsigned depth) {
    if (abbreviates(token, "flexo") || abbreviates(token, "character") ||
        abbreviates(token, "text")) {
        makeup->numbers = mix(makeup->numbers, hash_of(take_token(rest, false)));
        return false;
    }
    if (is_number(token)) {
        makeup->numbers = mix(makeup->numbers, hash_of(token));
        rest->at += rest->at < rest->end && *rest->at == '.';
        return false;
    }
    return isalnum((uint8_t)*token.at) ? add_name(numbers, makeup, token, depth) : *token.at == '.';
}

// One address less another is a length, and so a number; but in a macro either may be a dummy.
static void read_text(M1Numbers *numbers, Meaning *meaning, Text text, unsigned depth) {
    M1Makeup *makeup = &meaning->makeup;
    bool in_constant = false;
    bool begins_cell = true;
    int addresses = 0;
    int sign = 1;
    for (Text token = take_token(&text, true); token.at < token.end;
         token = take_token(&text, false)) {
        int next = text.at < text.end ? *text.at : '\n';
        if (begins_cell && (next == ',' || next == '/')) { // a tag or an origin
            text.at++;
            continue;
        }
        addresses += add_token(numbers, makeup, token, &text, depth) ? sign : 0;
        sign = *token.at == '-' && !meaning->is_macro ? -1 : 1;
        if (*token.at == '(') {
            makeup->has_nested_constant |= in_constant;
            makeup->has_constant = in_constant = true;
        }
        begins_cell = next == '\t';
        in_constant &= !begins_cell && *token.at != ')';
        if (begins_cell || *token.at == ',' || *token.at == '(') {
            makeup->has_address |= addresses != 0;
            addresses = 0;
        }
    }
    makeup->has_address |= addresses != 0;
}

static void read_meaning(M1Numbers *numbers, Meaning *meaning, unsigned depth) {
    if (!meaning->is_read) {
        meaning->is_read = true;
        for (size_t i = 0; i < meaning->texts.count; i++) {
            read_text(numbers, meaning, meaning->texts.items[i], depth);
        }
    }
}

const M1Makeup *m1_numbers_behind(M1Numbers *numbers, uint32_t address) {
    M1Place line = m1_diff_line(numbers->side, address);
    if (!line.file) {
        return NULL;
    }
    if (!numbers->meanings.count) {
        learn_program(numbers);
    }
    Meaning *meaning = meaning_at(numbers, (uintptr_t)line.text);
    if (!meaning->is_read) {
        meaning->is_read = true;
        read_text(numbers, meaning, (Text){line.text, line.text + line.length}, 0);
    }
    return &meaning->makeup;
}
