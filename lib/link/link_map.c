// A replaced word is placed and spelt with the base's names, since the reader will look for it in
// the base's listing. Its replacement has the patches' names too.

#include "link/link_map.h"

#include "base/text.h"
#include "pdp1/core_map.h"
#include "pdp1/spell.h"

enum { OLD_COLUMN = 18, NEW_COLUMN = 42, LINE_COLUMN = 66 };

typedef struct {
    M1Buffer *out;
    const M1Program *program;
    const M1AddressNames *base_names;
} Mapper;

static void pad(M1Buffer *out, size_t line, size_t column) {
    size_t width = out->count - line;
    m1_buffer_fill(out, ' ', width + 2 < column ? column - width : 2);
}

static void write_word(M1Buffer *out, uint32_t address, M1Word word, const M1AddressNames *names) {
    m1_buffer_octal(out, word, 6);
    size_t bare = out->count;
    m1_buffer_char(out, ' ');
    if (!m1_spell_word_at(out, address, word, names)) {
        out->count = bare;
    }
}

static void write_address(M1Buffer *out, uint32_t address, const M1AddressNames *names) {
    m1_buffer_octal(out, address, 4);
    if (m1_symbols_near(names, address)) {
        m1_buffer_char(out, ' ');
        m1_symbols_show_address(out, names, address);
    }
}

static bool replaces(const M1Change *change) {
    return change->old_use >= M1_USE_CONSTANT;
}

static void write_replacement(const Mapper *m, const M1Change *change) {
    M1Buffer *out = m->out;
    const M1AddressNames *names = &m->program->names;
    bool is_bases = m1_image_loads(m1_layer_image(&m->program->base), change->address);
    const M1AddressNames *old_names = is_bases && m->base_names ? m->base_names : names;
    size_t line = out->count;
    m1_buffer_text(out, "  ");
    write_address(out, change->address, old_names);
    pad(out, line, OLD_COLUMN);
    write_word(out, change->address, change->old_word, old_names);
    pad(out, line, NEW_COLUMN);
    write_word(out, change->address, change->new_word, names);
    pad(out, line, LINE_COLUMN);
    m1_source_show_line(out, m1_source_place(m->program->sources, change->span));
    m1_buffer_char(out, '\n');
}

static void write_new_range(const Mapper *m, const M1Change *first, uint32_t count) {
    static const char uses[][10] = {
        [M1_USE_VARIABLE] = "variables", [M1_USE_CONSTANT] = "constants", [M1_USE_WORD] = "words"};
    M1Buffer *out = m->out;
    m1_buffer_text(out, "  ");
    m1_core_map_range(out, &m->program->image, first->address, count);
    m1_buffer_text(out, "  ");
    size_t column = out->count;
    m1_buffer_text(out, uses[first->new_use]);
    const M1Symbol *symbol = m1_symbols_at(&m->program->names, first->address);
    if (symbol) {
        pad(out, column, sizeof uses[0] + 1);
        m1_buffer_text(out, symbol->name);
    }
    m1_buffer_char(out, '\n');
}

static void write_new_ranges(const Mapper *m, const M1Change *changes, size_t count) {
    m1_buffer_text(m->out, "  ");
    m1_core_map_heading(m->out, &m->program->image, "new range");
    m1_buffer_text(m->out, "  use\n");
    for (size_t first = 0, end = 1; first < count; first = end++) {
        if (replaces(&changes[first])) {
            continue;
        }
        while (end < count && !replaces(&changes[end]) &&
               changes[end].address == changes[end - 1].address + 1 &&
               changes[end].address != m1_address_field_start(changes[end].address) &&
               changes[end].new_use == changes[first].new_use) {
            end++;
        }
        write_new_range(m, &changes[first], (uint32_t)(end - first));
    }
}

static void write_patch(const Mapper *m, const M1Layer *patch, const M1Change *changes,
                        size_t count) {
    size_t replaced = 0;
    for (size_t i = 0; i < count; i++) {
        replaced += replaces(&changes[i]);
    }
    m1_text_show(m->out, patch->file->name, strlen(patch->file->name));
    m1_buffer_printf(m->out, ": %zu replaced, %zu new\n", replaced, count - replaced);
    if (replaced) {
        m1_buffer_printf(m->out, "%-*s%-*s%-*sfrom\n", OLD_COLUMN, "  address",
                         NEW_COLUMN - OLD_COLUMN, "old word", LINE_COLUMN - NEW_COLUMN, "new word");
    }
    for (size_t i = 0; i < count; i++) {
        if (replaces(&changes[i])) {
            write_replacement(m, &changes[i]);
        }
    }
    if (replaced < count) {
        write_new_ranges(m, changes, count);
    }
    m1_buffer_char(m->out, '\n');
}

void m1_link_map_write(M1Buffer *out, const M1Program *program) {
    Mapper mapper = {.out = out, .program = program};
    if (program->base_symbols.count) {
        mapper.base_names = m1_symbols_index(out->arena, &program->base_symbols);
    }
    const M1Change *changes = program->changes.items;
    for (size_t patch = 0, first = 0, end = 0; patch < program->patches.count; patch++) {
        while (end < program->changes.count && changes[end].patch == patch) {
            end++;
        }
        write_patch(&mapper, &program->patches.items[patch], end ? changes + first : NULL,
                    end - first);
        first = end;
    }
    m1_core_map_write(out, &program->image, &program->names);
    if (program->image.has_start) {
        m1_buffer_text(out, "start ");
        write_address(out, program->image.start, &program->names);
        m1_buffer_char(out, '\n');
    }
}
