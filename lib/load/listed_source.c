// A listing holds its source, so the assembler can tell as much about it as about any source. But
// the listing does not say with which options it was made, or by which assembler. So its words are
// the truth, and an event is believed only if it makes the listed word from the listed line. Any
// other word is left as it would be on a tape.

#include "load/listed.h"

// The lines of an included file stand in the listing already, so the directive must add nothing.
static M1FileRead read_nothing(void *context, const char *path) {
    (void)context;
    (void)path;
    return (M1FileRead){.exists = true, .bytes = {(const uint8_t *)"\n", 1}};
}

static const M1Assembly *assemble(const M1Listed *listed, M1Request request) {
    M1Sources *sources = listed->program->sources;
    M1Buffer text = {.arena = sources->arena};
    for (size_t i = 0; i < listed->lines.count; i++) {
        M1Span line = listed->lines.items[i].text;
        m1_buffer_append(&text, m1_source_text(sources, line), line.length);
        m1_buffer_char(&text, '\n');
    }
    M1Input source = {
        .name = request.base.items->name, .bytes = m1_buffer_bytes(&text), .kind = M1_INPUT_TEXT};
    request.base.items = &source;
    request.symbols.count = 0;
    request.reader = (M1FileReader){.read = read_nothing};
    const char *anywhere = ".";
    request.include_folders = (M1Strings){.items = &anywhere, .count = 1};
    M1Diagnostics *unheard = M1_NEW(sources->arena, M1Diagnostics, 1);
    *unheard = (M1Diagnostics){.sources = sources, .no_warnings = true};
    return m1_assemble(unheard, &request);
}

static void take_event(const M1Listed *listed, const M1ListedLine *line, const M1Event *event) {
    M1Program *program = listed->program;
    M1Image *image = &program->image;
    if (event->kind == M1_EVENT_START && event->has_address && !listed->tells_start) {
        image->has_start = true;
        image->start = line->value & M1_ADDRESS_MASK;
    } else if (m1_event_stores(event) && m1_image_loads(image, event->address) &&
               image->words[event->address] == event->value &&
               M1_TABLE_GET(&program->listed_lines, event->address) == line->text.start) {
        program->origins[event->address] = event;
        image->use[event->address] =
            event->kind == M1_EVENT_CONSTANT ? M1_USE_CONSTANT : M1_USE_WORD;
    }
}

// Events are in the order of their lines, so one walk through both pairs them.
static void take_events(const M1Listed *listed, const M1Assembly *assembly) {
    const M1Event *event = assembly->events.items;
    const M1Event *last = event + assembly->events.count;
    uint32_t line_end = assembly->files[0]->base;
    for (size_t i = 0; i < listed->lines.count; i++) {
        line_end += listed->lines.items[i].text.length + 1;
        for (; event < last && m1_diag_outermost(event->span, event->frame).start < line_end;
             event++) {
            take_event(listed, &listed->lines.items[i], event);
        }
    }
}

static void take_names(M1Program *program, const M1Assembly *assembly) {
    bool is_whole = true;
    for (uint32_t address = 0; address < program->image.end; address++) {
        is_whole &= !m1_image_loads(&program->image, address) || program->origins[address];
    }
    for (uint32_t address = 0; is_whole && address < program->image.end; address++) {
        if (m1_image_use(&assembly->image, address) == M1_USE_VARIABLE &&
            !m1_image_loads(&program->image, address)) {
            program->image.use[address] = M1_USE_VARIABLE;
        }
    }
    M1Symbols names = {0};
    M1_EACH (const M1Symbol, symbol, assembly->symbols) {
        if (is_whole || m1_program_origin(program, symbol->value)) {
            M1_PUSH(program->sources->arena, &names) = *symbol;
        }
    }
    m1_program_take_symbols(program, names);
}

bool m1_listed_assemble(const M1Listed *listed, const M1Request *request) {
    const M1Assembly *assembly = assemble(listed, *request);
    if (!assembly || assembly->is_cut_short) {
        return listed->tells_start;
    }
    take_events(listed, assembly);
    take_names(listed->program, assembly);
    return true;
}
