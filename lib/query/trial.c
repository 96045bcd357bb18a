// A name in Macro can go wrong in many ways: it may hide an instruction, abbreviate a macro, become
// a dummy, or agree with another in the characters that count. Rather than foresee each, a renaming
// is tried out. The edited program is loaded, and must make the same words, with every name in it
// standing for what it did before.

#include "query/names.h"

typedef struct {
    const M1Sources *sources; // Those that the edits are in.
    const M1Renaming *renaming;
    M1FileReader reader;
    M1_VECTOR(M1Bytes) texts; // For each file of the sources, its edited text or nothing.
} Trial;

static M1Bytes edited_text(const Trial *trial, const M1File *file) {
    M1Buffer out = {.arena = trial->sources->arena};
    uint32_t done = 0;
    M1_EACH (M1Fix, edit, trial->renaming->edits) {
        if (m1_query_is_in(file, edit->span)) {
            m1_buffer_append(&out, file->text + done, edit->span.start - file->base - done);
            m1_buffer_text(&out, edit->text);
            done = edit->span.start - file->base + edit->span.length;
        }
    }
    m1_buffer_append(&out, file->text + done, done ? file->size - done : 0);
    return m1_buffer_bytes(&out);
}

static M1Bytes substitute(const Trial *trial, M1Bytes bytes) {
    for (size_t i = 0; i < trial->texts.count; i++) {
        if (trial->texts.items[i].size &&
            trial->sources->files.items[i]->given.data == bytes.data) {
            return trial->texts.items[i];
        }
    }
    return bytes;
}

static M1FileRead read_edited(void *context, const char *path) {
    const Trial *trial = context;
    M1FileRead found = trial->reader.read(trial->reader.context, path);
    found.bytes = substitute(trial, found.bytes);
    return found;
}

static const char *find_library(void *context) {
    const Trial *trial = context;
    return trial->reader.library ? trial->reader.library(trial->reader.context) : NULL;
}

static M1Inputs edited_inputs(const Trial *trial, M1Inputs inputs) {
    M1Input *items = M1_NEW(trial->sources->arena, M1Input, inputs.count + 1);
    for (size_t i = 0; i < inputs.count; i++) {
        items[i] = inputs.items[i];
        items[i].bytes = substitute(trial, items[i].bytes);
    }
    return (M1Inputs){items, inputs.count};
}

static void load_edited(Trial trial, M1Request request, M1Query *after) {
    for (size_t i = 0; i < trial.sources->files.count; i++) {
        M1_PUSH(trial.sources->arena, &trial.texts) =
            edited_text(&trial, trial.sources->files.items[i]);
    }
    request.base = edited_inputs(&trial, request.base);
    request.patches = edited_inputs(&trial, request.patches);
    request.symbols = edited_inputs(&trial, request.symbols);
    request.reader = (M1FileReader){&trial, trial.reader.read ? read_edited : NULL, find_library};
    request.assemblies = &after->assemblies;
    m1_load(after->diags, &request);
}

static bool has_same_events(const M1Assembly *before, const M1Assembly *after) {
    bool is_same = before->events.count == after->events.count;
    for (size_t i = 0; is_same && i < before->events.count; i++) {
        const M1Event *a = &before->events.items[i];
        const M1Event *b = &after->events.items[i];
        is_same = a->kind == b->kind && a->address == b->address && a->value == b->value;
    }
    return is_same;
}

// Two mentions must have one subject afterwards just if they had before. So each must have the same
// first mention of its subject. `firsts` keeps those, for before and after, and `count` numbers
// them.
static bool has_same_meanings(M1Arena *arena, const M1Assembly *before, const M1Assembly *after,
                              M1Map firsts[2], uint32_t *count) {
    bool is_same = before->mentions.count == after->mentions.count;
    for (size_t i = 0; is_same && i < before->mentions.count; i++) {
        const M1Mention *a = &before->mentions.items[i];
        const M1Mention *b = &after->mentions.items[i];
        uint32_t *first_a = m1_map_at(&firsts[0], arena, a->subject);
        uint32_t *first_b = m1_map_at(&firsts[1], arena, b->subject);
        is_same = a->kind == b->kind && *first_a == *first_b;
        if (!*first_a) {
            *first_a = *first_b = ++*count;
        }
    }
    return is_same;
}

static size_t count_of_kind(const M1Diagnostics *diags, M1DiagId id) {
    size_t count = 0;
    for (size_t i = 0; i < diags->kept.count; i++) {
        count += diags->kept.items[i]->id == id;
    }
    return count;
}

const char *m1_query_harm(const M1Sources *edited, const M1Renaming *renaming,
                          const M1Query *before, const M1Request *request) {
    M1Arena *arena = edited->arena;
    M1Sources sources = {.arena = arena};
    M1Diagnostics diags = *before->diags;
    diags.sources = &sources;
    memset(&diags.kept, 0, sizeof diags.kept);
    m1_diag_clear(&diags);
    M1Query after = {.diags = &diags};
    load_edited((Trial){edited, renaming, .reader = request->reader}, *request, &after);
    for (size_t i = 0; i < diags.kept.count; i++) {
        const M1Diagnostic *report = diags.kept.items[i];
        if (report->is_error &&
            count_of_kind(&diags, report->id) > count_of_kind(before->diags, report->id)) {
            M1Buffer text = {.arena = arena};
            m1_render_text(&text, report->text);
            return m1_buffer_format(arena, "give an error: %s", m1_buffer_string(&text));
        }
    }
    M1Map firsts[2] = {{0}};
    uint32_t count = 0;
    for (size_t i = 0; i < before->assemblies.count; i++) {
        const M1Assembly *old = before->assemblies.items[i];
        if (i >= after.assemblies.count || !has_same_events(old, after.assemblies.items[i])) {
            return "change the tape";
        }
        if (!has_same_meanings(arena, old, after.assemblies.items[i], firsts, &count)) {
            return "change what another name stands for";
        }
    }
    return NULL;
}
