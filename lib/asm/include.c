// `#include` assembles another file's lines in place of its own. The front end finds and reads the
// file (see M1Includer). Here it gets a tree of its own, which is walked one context further in.

#include "asm/state.h"

// An inclusion costs about what a short routine does, even if the file is empty.
enum { STEPS_FOR_AN_INCLUSION = 200 };

static bool names_library(const M1Assembler *as, const M1Cell *cell) {
    return m1_source_text(as->diags->sources, m1_term_span(m1_cell_terms(as, cell)))[-1] == '<';
}

// Returns what the directive names. The front end is asked once, however often the line is met.
static M1Included *find(M1Assembler *as, const M1Cell *cell) {
    M1Includes *includes = &as->includes;
    const M1Includer *includer = &as->options.includer;
    uint32_t index = m1_map_get(&includes->by_directive, cell->span.start);
    if (index) {
        return includes->files.items[index - 1];
    }
    M1Span span = m1_term_span(m1_cell_terms(as, cell));
    const char *name =
        m1_arena_string(as->arena, m1_source_text(as->diags->sources, span), span.length);
    m1_count_steps(as, STEPS_FOR_AN_INCLUSION + span.length, span);
    const char *trouble = "no file can be included here";
    const M1File *file =
        includer->find ? includer->find(includer->context, m1_source_file(as->diags->sources, span),
                                        name, names_library(as, cell), &trouble)
                       : NULL;
    index = file ? m1_map_get(&includes->by_file, file->base) : 0;
    if (!index) {
        M1Included *included = M1_PUSH(as->arena, &includes->files) =
            M1_NEW(as->arena, M1Included, 1);
        *included = (M1Included){.file = file, .trouble = trouble};
        index = (uint32_t)includes->files.count;
        if (file) {
            included->tree = m1_syntax_parse_included(&as->syntax, file);
            *m1_map_at(&includes->by_file, as->arena, file->base) = index;
        }
    }
    *m1_map_at(&includes->by_directive, as->arena, cell->span.start) = index;
    return includes->files.items[index - 1];
}

void m1_include_declare(M1Assembler *as, const M1Cell *cell) {
    M1Context outer = as->context;
    bool may_look = !cell->has_remarks && outer.depth <= M1_DEEPEST_NESTING && !as->unit.is_stopped;
    M1Included *included = may_look ? find(as, cell) : NULL;
    if (included && included->tree && !included->is_declared) {
        included->is_declared = true;
        as->context = m1_context_of(included->tree);
        as->context.depth = outer.depth + 1;
        as->context.is_branch = outer.is_branch;
        m1_symbols_declare(as, as->context.first, as->context.end);
        as->context = outer;
    }
}

// A library is read once. A patch has those of its base already.
static bool is_read_already(const M1Assembler *as, const M1Included *included) {
    return included->pass == as->pass.number ||
           (included->pass && as->unit.kind != M1_UNIT_PROGRAM &&
            included->pass < as->unit.first_pass);
}

// Returns the length of a chain of #include lines, or 0 if one of them is in `file` itself.
static uint32_t depth_of(const M1Frame *chain, const M1File *file) {
    uint32_t depth = 0;
    for (; chain; chain = chain->caller, depth++) {
        if (chain->call.start - file->base <= file->size) {
            return 0;
        }
    }
    return depth;
}

// Counts the file toward the limits, and returns whether the program is still within them.
static bool fits(M1Assembler *as, const M1Tree *tree, M1Span span) {
    as->pass.lines += tree->lines;
    as->pass.bytes += tree->bytes;
    if (as->pass.lines > M1_MOST_LINES) {
        m1_report_limit(as, span, "lines", M1_MOST_LINES);
    } else if (as->pass.bytes > M1_LARGEST_SOURCE) {
        m1_report_limit(as, span, "MiB of source", M1_LARGEST_SOURCE >> 20);
    }
    return !as->unit.is_stopped;
}

static void walk(M1Assembler *as, M1Included *included, const M1Frame *chain, uint32_t depth) {
    M1Assembly *assembly = as->unit.assembly;
    size_t index = assembly->inclusions.count;
    if (as->pass.mode == M1_MODE_EMIT) {
        M1_PUSH(as->arena, &assembly->inclusions) =
            (M1Inclusion){chain->call, included->file, (uint32_t)assembly->events.count, 0, depth};
    }
    included->pass = as->pass.number;
    m1_source_file(as->diags->sources, m1_source_span(included->file, 0, 0))->inclusion = chain;

    M1Context outer = as->context;
    as->context = m1_context_of(included->tree);
    m1_tapes_suspect_title(as, as->context.first, M1_TITLE_IN_INCLUDED_FILE);
    M1Context file = as->context;
    as->context = outer;
    file.cause = chain->call;
    as->diags->inclusion = chain;
    m1_context_walk(as, &file, 1);
    as->diags->inclusion = chain->caller;
    if (as->pass.mode == M1_MODE_EMIT) {
        assembly->inclusions.items[index].end_event = (uint32_t)assembly->events.count;
    }
}

// Without the file, most of what follows would be errors. So each fault here is the last.
void m1_include(M1Assembler *as, const M1Cell *cell) {
    M1Included *included = as->context.macro ? NULL : find(as, cell);
    m1_count_steps(as, STEPS_FOR_AN_INCLUSION, cell->span);
    if (!included || !included->file) {
        const char *trouble = included ? included->trouble : "'#include' cannot stand in a macro";
        m1_report_last(as, m1_report(as, M1_E_BAD_INCLUDE, cell->span, "%s", trouble));
        return;
    }
    if (!included->tree) {
        as->unit.is_stopped = as->unit.is_muted = true; // It is past a limit, as has been reported.
        return;
    }
    if (names_library(as, cell) && is_read_already(as, included)) {
        return;
    }
    M1Frame *chain = M1_NEW(as->arena, M1Frame, 1);
    *chain = (M1Frame){.caller = as->diags->inclusion, .call = cell->span};
    uint32_t depth = depth_of(chain, included->file);
    if (!depth) {
        m1_report_last(as, m1_report(as, M1_E_BAD_INCLUDE, cell->span, "'%s' includes itself",
                                     included->file->name));
    } else if (fits(as, included->tree, cell->span)) {
        walk(as, included, chain, depth);
    }
}
