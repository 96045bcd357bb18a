// A patch needs no relocation: it was assembled with the base's symbols, and its events are played
// over the base's image.

#include "link/patch.h"

// How the location got to where a patch is storing.
typedef enum {
    PLACE_INHERITED, // no origin yet: it is where the last unit ended
    PLACE_NUMBERED,
    PLACE_NAMED, // by an origin that uses a symbol
} Placement;

typedef struct {
    M1Program *program;
    M1Diagnostics *diags;
    size_t index;
    size_t first_change; // those before it are the earlier patches'
    Placement placement;
    uint32_t origin;        // the address that the last origin gave
    bool origin_is_on_word; // it points at a word to replace, and not at room for new ones
    bool origin_is_last;    // nothing has been placed since
    uint32_t told;          // the kinds of report made about this run of addresses, a bit for each
    uint32_t next;          // the address that would continue the run
    bool is_table[M1_CORE_WORDS];
} Patcher;

enum { TOLD_OVERLAP = 1, TOLD_STORAGE = 2, TOLD_OVERRUN = 4, TOLD_ERROR = 8 };

// One report of a kind is enough for a run of consecutive addresses.
static bool first_time(Patcher *p, uint32_t kind) {
    bool is_first = !(p->told & kind);
    p->told |= kind;
    return is_first;
}

static const char *address_text(const Patcher *p, uint32_t address) {
    M1Buffer text = {.arena = p->program->sources->arena};
    m1_buffer_octal(&text, address, 4);
    if (m1_symbols_near(&p->program->names, address)) {
        m1_buffer_text(&text, " (");
        m1_symbols_show_address(&text, &p->program->names, address);
        m1_buffer_char(&text, ')');
    }
    return m1_buffer_string(&text);
}

static void note_base_word(const Patcher *p, M1Diagnostic *report, uint32_t address) {
    const M1Event *event = p->program->origins[address];
    if (event) {
        M1Span span = event->kind == M1_EVENT_CONSTANT ? event->subject : event->span;
        m1_diag_note(p->diags, report, m1_diag_outermost(span, event->frame),
                     "the word that is there now comes from here");
    }
}

static bool follows_a_source(const Patcher *p) {
    for (size_t i = 0; i < p->index; i++) {
        if (p->program->patches.items[i].assembly) {
            return true;
        }
    }
    return p->program->base.assembly != NULL;
}

// Without an origin a patch goes on where the last source ended, which must be a free place. A tape
// does not tell where its source ended, or what room its variables take.
static void check_inherited(Patcher *p, uint32_t address, M1Span span) {
    bool is_taken = p->program->image.use[address] != M1_USE_FREE;
    if ((!is_taken && follows_a_source(p)) || !first_time(p, TOLD_ERROR)) {
        return;
    }
    M1Diagnostic *report = m1_diag_report(
        p->diags, M1_E_PATCH_PLACE, span, "the patch gives no origin, so this would land at %s, %s",
        address_text(p, address),
        is_taken ? "which the program uses" : "and a tape does not tell whether that is free");
    m1_diag_note(p->diags, report, (M1Span){0},
                 "begin with an origin such as '6000/'; 'macro1-link --map' shows the free core");
}

// Constants and variables follow the last word, which may be in the midst of the base.
static void check_own_storage(Patcher *p, uint32_t address, M1Use use, M1Span span) {
    if (!m1_image_loads(&p->program->image, address) ||
        (p->origin_is_last && p->origin_is_on_word) || !first_time(p, TOLD_ERROR)) {
        return;
    }
    const char *what = use == M1_USE_CONSTANT ? "constants" : "variables";
    M1Diagnostic *report = m1_diag_report(p->diags, M1_E_PATCH_PLACE, span,
                                          "the patch's %s would overwrite the word at %s", what,
                                          address_text(p, address));
    note_base_word(p, report, address);
    m1_diag_note(p->diags, report, (M1Span){0}, "put an origin before '%s' to say where they go",
                 what);
}

static const M1Symbol *symbol_at(const Patcher *p, uint32_t address) {
    const M1Symbol *symbol = m1_symbols_near(&p->program->names, address);
    return symbol && symbol->value == address && symbol->kind != M1_SYMBOL_FROM_TAPE ? symbol
                                                                                     : NULL;
}

// Programs lay out tables behind their last word by assignment, as in `ny1=nx1 nob`. So free core
// between two names of addresses is taken to be in use.
static void find_tables(Patcher *p) {
    const M1Image *image = &p->program->image;
    uint32_t first = M1_CORE_WORDS;
    for (uint32_t address = 0; address < M1_CORE_WORDS && p->program->symbols.count; address++) {
        if (image->use[address] != M1_USE_FREE) {
            first = M1_CORE_WORDS;
        } else if (symbol_at(p, address)) {
            for (; first < address; first++) {
                p->is_table[first] = true;
            }
            first = address;
        }
    }
}

// What of the base's storage lies at an address, or NULL. A tag behind the last word marks room
// that the base counts on.
static const char *storage_at(const Patcher *p, uint32_t address) {
    switch (p->program->base_use[address]) {
    case M1_USE_CONSTANT:
        return "constants";
    case M1_USE_VARIABLE:
        return "variables";
    case M1_USE_RESERVED:
        return "reserved space";
    case M1_USE_FREE:
        if (p->placement == PLACE_INHERITED && symbol_at(p, address)) {
            return "room behind its last word";
        }
        return p->is_table[address] ? "tables" : NULL;
    default:
        return NULL;
    }
}

// An origin names the storage that it points into, as far as the next name. A routine that is
// replaced from its tag on may also grow into the room that was reserved behind it.
static bool is_named(const Patcher *p, uint32_t address) {
    const M1AddressNames *names = &p->program->names;
    const uint8_t *uses = p->program->base_use;
    if (p->placement == PLACE_INHERITED || address < p->origin ||
        m1_symbols_near(names, address) != m1_symbols_near(names, p->origin)) {
        return false;
    }
    if (uses[p->origin] == M1_USE_WORD) {
        return uses[address] == M1_USE_RESERVED && symbol_at(p, p->origin);
    }
    return p->placement == PLACE_NAMED && uses[address] == uses[p->origin];
}

static void check_storage(Patcher *p, uint32_t address, M1Span span) {
    const char *storage = p->told & TOLD_STORAGE ? NULL : storage_at(p, address);
    if (storage && !is_named(p, address) && first_time(p, TOLD_STORAGE)) {
        M1Diagnostic *report =
            m1_diag_report(p->diags, M1_W_PATCH_IN_STORAGE, span,
                           "this lands at %s, in the base's %s", address_text(p, address), storage);
        note_base_word(p, report, address);
        m1_diag_note(p->diags, report, (M1Span){0},
                     "move it to free core or, if this is meant, name the place in an origin");
    }
}

static void check_overrun(Patcher *p, uint32_t address, M1Span span) {
    if (!p->origin_is_on_word && p->program->base_use[address] == M1_USE_WORD &&
        first_time(p, TOLD_OVERRUN)) {
        M1Diagnostic *report = m1_diag_report(
            p->diags, M1_W_PATCH_OVERRUN, span,
            "the new words from %04o run out of room here, and overwrite the base at %s",
            (unsigned)p->origin, address_text(p, address));
        note_base_word(p, report, address);
        m1_diag_note(p->diags, report, (M1Span){0},
                     "move them to more free core or, if this is meant, put an origin here");
    }
}

static void check_overlap(Patcher *p, const M1Change *earlier, M1Span span) {
    if (first_time(p, TOLD_OVERLAP)) {
        M1Diagnostic *report = m1_diag_report(p->diags, M1_W_PATCH_OVERLAP, span,
                                              "two patches write %s, and this later one wins",
                                              address_text(p, earlier->address));
        m1_diag_note(p->diags, report, earlier->span, "the earlier patch writes it here");
    }
}

static void check(Patcher *p, uint32_t address, M1Use use, M1Span span) {
    uint32_t earlier = p->program->last_changes[address];
    if (earlier > p->first_change) {
        return; // the assembler tells of a tape that overwrites itself
    }
    if (p->placement == PLACE_INHERITED) {
        check_inherited(p, address, span);
    } else if (use != M1_USE_WORD) {
        check_own_storage(p, address, use, span);
    }
    if (p->told & TOLD_ERROR) {
        return;
    }
    if (earlier) {
        check_overlap(p, &p->program->changes.items[earlier - 1], span);
    } else {
        check_storage(p, address, span);
        check_overrun(p, address, span);
    }
}

static M1Change *own_change(const Patcher *p, uint32_t address) {
    M1Program *program = p->program;
    if (program->last_changes[address] <= p->first_change) {
        M1_PUSH(program->sources->arena, &program->changes) =
            (M1Change){.address = (uint16_t)address,
                       .old_use = program->image.use[address],
                       .old_word = program->image.words[address],
                       .patch = p->index};
        program->last_changes[address] = (uint32_t)program->changes.count;
    }
    return &program->changes.items[program->last_changes[address] - 1];
}

// A variable takes its place and leaves the word there as it is.
static void place(Patcher *p, uint32_t address, M1Use use, M1Word word, M1Span span) {
    M1Image *image = &p->program->image;
    p->told = address == p->next ? p->told : 0;
    p->next = address + 1;
    check(p, address, use, span);
    if (use == M1_USE_VARIABLE && m1_image_loads(image, address)) {
        return;
    }
    M1Change *change = own_change(p, address);
    change->new_use = image->use[address] = (uint8_t)use;
    change->new_word = image->words[address] = word;
    change->span = span;
}

static void reserve(Patcher *p, const M1Event *event, M1Span span) {
    M1Image *image = &p->program->image;
    uint32_t end = event->address + event->value;
    for (uint32_t address = event->address; address < end && address < M1_CORE_WORDS; address++) {
        if (event->kind == M1_EVENT_VARIABLE) {
            place(p, address, M1_USE_VARIABLE, 0, span);
        } else if (image->use[address] == M1_USE_FREE) {
            image->use[address] = M1_USE_RESERVED;
        }
    }
}

static void play(Patcher *p, const M1Event *event) {
    M1Span span = m1_diag_outermost(event->span, event->frame);
    switch (event->kind) {
    case M1_EVENT_WORD:
    case M1_EVENT_CONSTANT:
        place(p, event->address, event->kind == M1_EVENT_WORD ? M1_USE_WORD : M1_USE_CONSTANT,
              event->value, span);
        p->program->origins[event->address] = event;
        p->origin_is_last &= event->kind != M1_EVENT_WORD;
        break;
    case M1_EVENT_VARIABLE:
    case M1_EVENT_RESERVE:
        reserve(p, event, span);
        break;
    case M1_EVENT_ORIGIN:
        p->placement = event->is_named ? PLACE_NAMED : PLACE_NUMBERED;
        p->origin = event->address;
        p->origin_is_on_word = m1_image_loads(&p->program->image, event->address);
        p->origin_is_last = true;
        break;
    default:
        break;
    }
}

static uint64_t name_key(const char *name, size_t length) {
    uint64_t key = 0;
    for (size_t i = 0; i < length; i++) {
        key = key * 131 + (uint8_t)name[i];
    }
    return key;
}

// The base has been assembled, so a new value for one of its names reaches none of its words. What
// a macro assigns is its own business.
static void check_assignments(const Patcher *p, const M1Assembly *assembly) {
    M1Sources *sources = p->program->sources;
    const M1Symbols *symbols = &p->program->base_symbols;
    M1Map indexes = {0};
    for (size_t i = 0; i < assembly->events.count; i++) {
        const M1Event *event = &assembly->events.items[i];
        if (event->kind != M1_EVENT_ASSIGNMENT || event->frame) {
            continue;
        }
        for (size_t s = indexes.count ? symbols->count : 0; s < symbols->count; s++) {
            const char *name = symbols->items[s].name;
            *m1_map_at(&indexes, sources->arena, name_key(name, strlen(name))) = (uint32_t)s + 1;
        }
        const char *name = m1_source_text(sources, event->subject);
        uint32_t index = m1_map_get(&indexes, name_key(name, event->subject.length));
        const M1Symbol *symbol = index ? &symbols->items[index - 1] : NULL;
        if (!symbol || symbol->value == event->value ||
            strncmp(symbol->name, name, event->subject.length) != 0) {
            continue;
        }
        M1Diagnostic *report = m1_diag_report(
            p->diags, M1_W_PATCH_REDEFINES, event->subject,
            "'%s' is %o in the base, whose words keep that value; only the patches see %o",
            symbol->name, (unsigned)symbol->value, (unsigned)event->value);
        m1_diag_note(p->diags, report, symbol->span,
                     "to change the base, replace the words that use it; else choose another name");
    }
}

static void lay_tape(Patcher *p, const M1ObjectTape *tape) {
    p->placement = PLACE_NUMBERED;
    p->origin_is_on_word = true; // a tape does not show where its origins were
    for (size_t i = 0; i < tape->blocks.count; i++) {
        const M1TapeBlock *block = &tape->blocks.items[i];
        for (uint32_t address = block->first; address < (uint32_t)block->first + block->count;
             address++) {
            place(p, address, M1_USE_WORD, tape->image.words[address],
                  m1_object_span(tape, block->frame));
            p->program->origins[address] = NULL;
        }
    }
}

// For a bare `start` MACRO punches a jump to 0, which is an address only if the tape loads it.
static bool gives_start(const M1Layer *patch) {
    const M1Image *image = m1_layer_image(patch);
    return image->has_start && (patch->assembly || image->start || m1_image_loads(image, 0));
}

void m1_patch_apply(M1Program *program, M1Layer patch, M1Diagnostics *diags) {
    M1Arena *arena = program->sources->arena;
    if (!program->last_changes) {
        program->last_changes = M1_NEW(arena, uint32_t, M1_CORE_WORDS);
        program->base_symbols = program->symbols;
        program->base_use =
            memcpy(M1_NEW(arena, uint8_t, M1_CORE_WORDS), program->image.use, M1_CORE_WORDS);
    }
    Patcher patcher = {.program = program,
                       .diags = diags,
                       .index = program->patches.count,
                       .first_change = program->changes.count};
    find_tables(&patcher);
    M1_PUSH(arena, &program->patches) = patch;
    if (patch.assembly) {
        for (size_t i = 0; i < patch.assembly->events.count; i++) {
            play(&patcher, &patch.assembly->events.items[i]);
        }
        check_assignments(&patcher, patch.assembly);
        m1_program_take_symbols(program, patch.assembly->symbols);
    } else {
        lay_tape(&patcher, patch.tape);
    }
    if (gives_start(&patch)) {
        program->image.has_start = true;
        program->image.start = m1_layer_image(&patch)->start;
    }
}

void m1_patch_learn_storage(M1Program *program, const M1Image *source) {
    M1Image *image = &program->image;
    for (uint32_t address = 0; address < M1_CORE_WORDS; address++) {
        bool loads = m1_image_loads(image, address);
        if (source->use[address] != M1_USE_FREE && loads == m1_image_loads(source, address) &&
            (!loads || image->words[address] == source->words[address])) {
            image->use[address] = source->use[address];
        }
    }
}

void m1_patch_overlay(M1Image *overlay, const M1Program *program) {
    for (size_t i = 0; i < program->changes.count; i++) {
        const M1Change *change = &program->changes.items[i];
        if (change->new_use >= M1_USE_CONSTANT) {
            m1_image_store(overlay, change->address, change->new_word);
        }
    }
    overlay->has_start = program->image.has_start;
    overlay->start = program->image.start;
}
