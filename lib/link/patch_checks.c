// A patch is written by someone who cannot see all that the base keeps in core. It may land on the
// base's variables, outgrow the free core that it began in, or put its own constants over the
// base's words. These checks run before each address is written. They go by how the patch got
// there: an origin that names a place shows that the writer meant it.

#include "link/patcher.h"

enum { REPORTED_OVERLAP = 1, REPORTED_STORAGE = 2, REPORTED_OVERRUN = 4, REPORTED_ERROR = 8 };

// One report of a kind is enough for a run of consecutive addresses.
static bool is_first_report(M1Patcher *p, uint32_t kind) {
    bool is_first = !(p->reported & kind);
    p->reported |= kind;
    return is_first;
}

static M1Use base_use(const M1Patcher *p, uint32_t address) {
    return m1_image_use(&p->program->base_image, address);
}

static const char *address_text(const M1Patcher *p, uint32_t address) {
    M1Buffer text = {.arena = p->program->sources->arena};
    m1_buffer_octal(&text, address, 4);
    if (m1_symbols_near(&p->program->names, address)) {
        m1_buffer_text(&text, " (");
        m1_symbols_show_address(&text, &p->program->names, address);
        m1_buffer_char(&text, ')');
    }
    return m1_buffer_string(&text);
}

static void note_base_word(const M1Patcher *p, M1Diagnostic *report, uint32_t address) {
    const M1Event *event = p->program->origins[address];
    if (event) {
        M1Span span = event->kind == M1_EVENT_CONSTANT ? event->subject : event->span;
        m1_diag_note(p->diags, report, m1_diag_outermost(span, event->frame),
                     "the word that is there now comes from here");
    }
}

static bool follows_a_source(const M1Patcher *p) {
    for (size_t i = 0; i < p->index; i++) {
        if (p->program->patches.items[i].assembly) {
            return true;
        }
    }
    return p->program->base.assembly != NULL;
}

// Without an origin a patch goes on where the last source ended, which must be a free place. A tape
// does not tell where its source ended, or what room its variables take.
static void check_inherited(M1Patcher *p, uint32_t address, M1Span span) {
    bool is_taken = p->program->image.use[address] != M1_USE_FREE;
    if ((!is_taken && follows_a_source(p)) || !is_first_report(p, REPORTED_ERROR)) {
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
static void check_own_storage(M1Patcher *p, uint32_t address, M1Use use, M1Span span) {
    if (!m1_image_loads(&p->program->image, address) || (p->is_at_origin && p->origin_is_on_word) ||
        !is_first_report(p, REPORTED_ERROR)) {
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

static const M1Symbol *symbol_at(const M1Patcher *p, uint32_t address) {
    const M1Symbol *symbol = m1_symbols_at(&p->program->names, address);
    return symbol && symbol->kind != M1_SYMBOL_FROM_TAPE ? symbol : NULL;
}

// Programs lay out tables after their last word by assignment, as in `ny1=nx1 nob`. So free core
// between two names of addresses is taken to be in use.
void m1_patcher_find_tables(M1Patcher *p) {
    const M1Image *image = &p->program->image;
    uint32_t first = M1_ADDRESSES; // the last name in this run of free core, if there is one
    for (uint32_t address = 0; address < image->end && p->program->symbols.count; address++) {
        bool is_free = image->use[address] == M1_USE_FREE;
        if (!is_free || address == m1_address_field_start(address)) {
            first = M1_ADDRESSES;
        }
        if (is_free && symbol_at(p, address)) {
            for (; first < address; first++) {
                M1_TABLE_AT(image->arena, &p->is_table, first) = true;
            }
            first = address;
        }
    }
}

// Returns the kind of the base's storage that lies at an address, or NULL. A tag after the last
// word marks room that the base counts on.
static const char *storage_at(const M1Patcher *p, uint32_t address) {
    switch (base_use(p, address)) {
    case M1_USE_CONSTANT:
        return "constants";
    case M1_USE_VARIABLE:
        return "variables";
    case M1_USE_RESERVED:
        return "reserved space";
    case M1_USE_FREE:
        if (p->origin_kind == M1_ORIGIN_INHERITED && symbol_at(p, address)) {
            return "room behind its last word";
        }
        return M1_TABLE_GET(&p->is_table, address) ? "tables" : NULL;
    default:
        return NULL;
    }
}

// An origin names the storage that it points into, as far as the next name. A routine that is
// replaced from its tag on may also grow into the room that was reserved after it.
static bool is_named(const M1Patcher *p, uint32_t address) {
    const M1AddressNames *names = &p->program->names;
    if (p->origin_kind == M1_ORIGIN_INHERITED || address < p->origin ||
        m1_symbols_near(names, address) != m1_symbols_near(names, p->origin)) {
        return false;
    }
    if (base_use(p, p->origin) == M1_USE_WORD) {
        return base_use(p, address) == M1_USE_RESERVED && symbol_at(p, p->origin);
    }
    return p->origin_kind == M1_ORIGIN_NAMED && base_use(p, address) == base_use(p, p->origin);
}

static void check_storage(M1Patcher *p, uint32_t address, M1Span span) {
    const char *storage = p->reported & REPORTED_STORAGE ? NULL : storage_at(p, address);
    if (storage && !is_named(p, address) && is_first_report(p, REPORTED_STORAGE)) {
        M1Diagnostic *report =
            m1_diag_report(p->diags, M1_W_PATCH_IN_STORAGE, span,
                           "this lands at %s, in the base's %s", address_text(p, address), storage);
        note_base_word(p, report, address);
        m1_diag_note(p->diags, report, (M1Span){0},
                     "move it to free core or, if this is meant, name the place in an origin");
    }
}

static void check_overrun(M1Patcher *p, uint32_t address, M1Span span) {
    if (!p->origin_is_on_word && base_use(p, address) == M1_USE_WORD &&
        is_first_report(p, REPORTED_OVERRUN)) {
        M1Diagnostic *report = m1_diag_report(
            p->diags, M1_W_PATCH_OVERRUN, span,
            "what begins in free core at %04o runs into the base's words here, at %s",
            (unsigned)p->origin, address_text(p, address));
        note_base_word(p, report, address);
        m1_diag_note(p->diags, report, (M1Span){0},
                     "move it to more free core or, if this is meant, put an origin here");
    }
}

static void check_overlap(M1Patcher *p, const M1Change *earlier, M1Span span) {
    if (is_first_report(p, REPORTED_OVERLAP)) {
        M1Diagnostic *report = m1_diag_report(p->diags, M1_W_PATCH_OVERLAP, span,
                                              "two patches write %s, and this later one wins",
                                              address_text(p, earlier->address));
        m1_diag_note(p->diags, report, earlier->span, "the earlier patch writes it here");
    }
}

void m1_patcher_check_word(M1Patcher *p, uint32_t address, M1Use use, M1Span span) {
    uint32_t earlier = M1_TABLE_GET(&p->program->last_changes, address);
    if (earlier > p->first_change) {
        return; // the assembler warns of a source that overwrites itself
    }
    if (p->origin_kind == M1_ORIGIN_INHERITED) {
        check_inherited(p, address, span);
    } else if (use != M1_USE_WORD) {
        check_own_storage(p, address, use, span);
    }
    if (p->reported & REPORTED_ERROR) {
        return;
    }
    if (earlier) {
        check_overlap(p, &p->program->changes.items[earlier - 1], span);
    } else {
        check_storage(p, address, span);
        check_overrun(p, address, span);
    }
}

void m1_patcher_check_reserve(M1Patcher *p, uint32_t address, M1Span span) {
    if (p->origin_kind == M1_ORIGIN_INHERITED) {
        check_inherited(p, address, span);
    } else {
        check_overrun(p, address, span);
    }
}

// The base has been assembled, so a new value for one of its names reaches none of its words. An
// assignment in a macro's body is not reported.
void m1_patcher_check_assignments(const M1Patcher *p, const M1Assembly *assembly) {
    M1Sources *sources = p->program->sources;
    const M1Symbols *symbols = &p->program->base_symbols;
    M1Map indexes = {0};
    M1_EACH (const M1Event, event, assembly->events) {
        if (event->kind != M1_EVENT_ASSIGNMENT || event->frame) {
            continue;
        }
        for (size_t s = indexes.count ? symbols->count : 0; s < symbols->count; s++) {
            const char *name = symbols->items[s].name;
            *m1_map_at(&indexes, sources->arena, m1_map_extend_text(0, name, strlen(name))) =
                (uint32_t)s + 1;
        }
        const char *name = m1_source_text(sources, event->subject);
        uint32_t index = m1_map_get(&indexes, m1_map_extend_text(0, name, event->subject.length));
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
        if (symbol->kind == M1_SYMBOL_VARIABLE) {
            m1_diag_note(p->diags, report, (M1Span){0},
                         "it is a variable; a patch written for a base from DEC's MACRO needs "
                         "--variable-order=definition");
        }
    }
}
