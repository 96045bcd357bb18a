// A name in Macro can go wrong in many ways: it may hide an instruction, abbreviate a macro, become
// a dummy, or agree with another in the characters that count. Rather than foresee each, a renaming
// is tried out. The edited program is loaded, and must make the same words, with every name in it
// standing for what it did before.

#include "base/text.h"
#include "query/colours.h"
#include "query/names.h"

#include <stdlib.h>

typedef struct {
    M1Query *query;
    M1Arena *arena;
    M1Sources *sources;
    const M1Mention *name;
    const char *old_name, *new_name; // Both are short, if they are local.
    size_t routine;                  // The length of what stands before that in the full name.
    M1Map edited;                    // The places that have an edit.
    M1Renaming result;
} Renamer;

// Returns the text of a span without its overbars.
static const char *letters_of(M1Sources *sources, M1Span span) {
    const char *text = m1_source_text(sources, span);
    M1Buffer letters = {.arena = sources->arena};
    for (uint32_t i = 0; i < span.length; i++) {
        m1_buffer_append(&letters, text + i, m1_text_is_in_name(text[i]));
    }
    return m1_buffer_string(&letters);
}

// Returns how much of a symbol's name is that of its routine, which is nothing unless it is local.
static size_t routine_length(M1Sources *sources, const M1Symbol *symbol) {
    const char *written = symbol && symbol->is_local ? letters_of(sources, symbol->span) : "";
    return *written == '_' ? strlen(symbol->name) - strlen(written) : 0;
}

const char *m1_query_short_name(M1Query *query, const M1Mention *name) {
    return name->name + routine_length(query->diags->sources, m1_query_symbol(query, name));
}

const char *m1_query_rename_obstacle(M1Query *query, const M1Mention *name) {
    if (!name) {
        return "there is no name here";
    }
    const char *reason = name->kind == M1_MENTION_INSTRUCTION || name->kind == M1_MENTION_PSEUDO
                             ? "belongs to the language"
                         : !m1_query_definitions(query, name).count
                             ? "is not defined in the program's sources"
                             : NULL;
    for (size_t i = 0; i < query->assemblies.count && !reason; i++) {
        reason = query->assemblies.items[i]->is_cut_short
                     ? "may have uses that an error hides; mend that first"
                     : NULL;
    }
    return reason ? m1_buffer_format(m1_query_arena(query), "'%s' %s", name->name, reason) : NULL;
}

// Puts a name in the place of another, and keeps any overbar where it stands among the letters.
static void respell(Renamer *renamer, M1Span span, const char *name) {
    const char *text = m1_source_text(renamer->sources, span);
    M1Buffer out = {.arena = renamer->arena};
    for (uint32_t i = 0; i < span.length; i++) {
        if (!m1_text_is_in_name(text[i])) {
            m1_buffer_char(&out, text[i]);
        } else if (*name) {
            m1_buffer_char(&out, *name++);
        }
    }
    m1_buffer_text(&out, name);
    if (!(*m1_map_at(&renamer->edited, renamer->arena, span.start))++) {
        M1_PUSH(renamer->arena, &renamer->result.edits) = (M1Fix){span, m1_buffer_string(&out)};
    }
}

// A local name that is written in full keeps its routine's name in front.
static void edit_use(Renamer *renamer, const M1Mention *use, M1Span span) {
    bool is_in_full = *renamer->new_name == '_' && *letters_of(renamer->sources, span) != '_';
    int routine = is_in_full ? (int)(m1_query_short_name(renamer->query, use) - use->name) : 0;
    respell(renamer, span,
            m1_buffer_format(renamer->arena, "%.*s%s", routine, use->name, renamer->new_name));
}

// The definition of a local name may serve several routines, if its file is included under each.
// All of those symbols change together.
static void edit_uses(Renamer *renamer) {
    const M1Mention *name = renamer->name;
    if (renamer->routine) {
        const M1Mention *definition =
            m1_query_name_at(renamer->query, m1_query_symbol(renamer->query, name)->span.start);
        name = definition ? definition : name;
    }
    M1Mentions uses = m1_query_uses(renamer->query, name);
    for (size_t i = 0; i < uses.count; i++) {
        edit_use(renamer, uses.items[i], uses.items[i]->span);
    }
}

// With `sine`, its `sine_ret` must change too.
static void edit_locals_in_full(Renamer *renamer) {
    size_t length = strlen(renamer->name->name);
    M1_QUERY_EACH (renamer->query, M1Mention, mention, mentions) {
        if (strncmp(mention->name, renamer->name->name, length) == 0 &&
            routine_length(renamer->sources, m1_query_symbol(renamer->query, mention)) == length &&
            *letters_of(renamer->sources, mention->span) != '_') {
            respell(renamer, mention->span,
                    m1_buffer_format(renamer->arena, "%s%s", renamer->new_name,
                                     mention->name + length));
        }
    }
}

// Returns whether a name that the assembler never came to is spelt as the one being renamed.
static bool is_spelt_alike(Renamer *renamer, M1Span span) {
    const char *written = letters_of(renamer->sources, span);
    if (strcmp(written, renamer->name->name) == 0) {
        return true;
    }
    if (!renamer->routine || strcmp(written, renamer->old_name) != 0) {
        return false;
    }
    const M1Mention *routine = m1_query_routine_at(renamer->query, span.start);
    return routine && strlen(routine->name) == renamer->routine &&
           strncmp(routine->name, renamer->name->name, renamer->routine) == 0;
}

// The other files are tapes, and the text of options.
static bool is_source(const M1Query *query, const M1File *file) {
    for (size_t i = 0; i < query->assemblies.count; i++) {
        for (size_t k = 0; k < query->assemblies.items[i]->file_count; k++) {
            if (query->assemblies.items[i]->files[k] == file) {
                return true;
            }
        }
    }
    return file->inclusion;
}

// The assembler does not come to a skipped branch, the range of `repeat 0` or a faulty statement.
// There a name goes by its spelling.
static void edit_unassembled(Renamer *renamer) {
    M1Query *query = renamer->query;
    M1Map mentioned = {0};
    M1_QUERY_EACH (query, M1Mention, mention, mentions) {
        *m1_map_at(&mentioned, renamer->arena, mention->span.start) = true;
    }
    bool is_of_macro =
        renamer->name->kind == M1_MENTION_DUMMY || renamer->name->kind == M1_MENTION_OF_ONE_CALL;
    const M1MacroOutline *macro =
        is_of_macro ? m1_query_macro_at(query, renamer->name->span.start) : NULL;
    for (size_t i = 0; i < renamer->sources->files.count; i++) {
        const M1File *file = renamer->sources->files.items[i];
        M1Lexemes lexemes = is_source(query, file) ? m1_query_lexemes(query, file) : (M1Lexemes){0};
        for (const M1Lexeme *each = lexemes.items; each < lexemes.items + lexemes.count; each++) {
            if (each->kind >= M1_LEXEME_NAME && !m1_map_get(&mentioned, each->span.start) &&
                (!macro || each->span.start - macro->whole.start < macro->whole.length) &&
                is_spelt_alike(renamer, each->span)) {
                edit_use(renamer, renamer->name, each->span);
            }
        }
    }
}

// The trial

typedef struct {
    Renamer *renamer;
    M1FileReader reader;
    M1_VECTOR(M1Bytes) texts; // For each file of the sources, its edited text or nothing.
} Trial;

static M1Bytes edited_text(const Renamer *renamer, const M1File *file) {
    M1Buffer out = {.arena = renamer->arena};
    uint32_t done = 0;
    for (size_t i = 0; i < renamer->result.edits.count; i++) {
        const M1Fix *edit = &renamer->result.edits.items[i];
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
            trial->renamer->sources->files.items[i]->given.data == bytes.data) {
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
    M1Input *items = M1_NEW(trial->renamer->arena, M1Input, inputs.count + 1);
    for (size_t i = 0; i < inputs.count; i++) {
        items[i] = inputs.items[i];
        items[i].bytes = substitute(trial, items[i].bytes);
    }
    return (M1Inputs){items, inputs.count};
}

static void load_edited(Renamer *renamer, M1Request request, M1Query *after) {
    Trial trial = {.renamer = renamer, .reader = request.reader};
    for (size_t i = 0; i < renamer->sources->files.count; i++) {
        M1_PUSH(renamer->arena, &trial.texts) =
            edited_text(renamer, renamer->sources->files.items[i]);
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

static bool has_more_of_kind(const M1Diagnostics *diags, const M1Diagnostics *other, M1DiagId id) {
    int more = 0;
    for (size_t i = 0; i < diags->kept.count; i++) {
        more += diags->kept.items[i]->id == id;
    }
    for (size_t i = 0; i < other->kept.count; i++) {
        more -= other->kept.items[i]->id == id;
    }
    return more > 0;
}

// Returns what the edits would do to the program, or NULL if nothing.
static const char *harm_done(Renamer *renamer, const M1Request *request) {
    const M1Query *before = renamer->query;
    M1Sources sources = {.arena = renamer->arena};
    M1Diagnostics diags = *before->diags;
    diags.sources = &sources;
    memset(&diags.kept, 0, sizeof diags.kept);
    m1_diag_clear(&diags);
    M1Query after = {.diags = &diags};
    load_edited(renamer, *request, &after);
    for (size_t i = 0; i < diags.kept.count; i++) {
        const M1Diagnostic *report = diags.kept.items[i];
        if (report->is_error && has_more_of_kind(&diags, before->diags, report->id)) {
            M1Buffer text = {.arena = renamer->arena};
            m1_render_text(&text, report->text);
            return m1_buffer_format(renamer->arena, "give an error: %s", m1_buffer_string(&text));
        }
    }
    M1Map firsts[2] = {{0}};
    uint32_t count = 0;
    for (size_t i = 0; i < before->assemblies.count; i++) {
        const M1Assembly *old = before->assemblies.items[i];
        if (i >= after.assemblies.count || !has_same_events(old, after.assemblies.items[i])) {
            return "change the tape";
        }
        if (!has_same_meanings(renamer->arena, old, after.assemblies.items[i], firsts, &count)) {
            return "change what another name stands for";
        }
    }
    return NULL;
}

// A source tape is among the files twice: as its frames, and as the text that they spell.
static bool is_read_from_tape(const M1Sources *sources, const M1File *file) {
    for (size_t i = 0; i < sources->files.count; i++) {
        if (sources->files.items[i]->is_tape && sources->files.items[i]->name == file->name) {
            return true;
        }
    }
    return false;
}

// Returns the first edited file that is not the user's to edit as text, or NULL.
static const M1File *first_foreign_file(const Renamer *renamer, const M1Request *request) {
    const M1FileReader *reader = &request->reader;
    const char *library = reader->library ? reader->library(reader->context) : NULL;
    for (size_t i = 0; i < renamer->result.edits.count; i++) {
        const M1File *file = m1_source_file(renamer->sources, renamer->result.edits.items[i].span);
        if (is_read_from_tape(renamer->sources, file) ||
            (library && strncmp(file->name, library, strlen(library)) == 0)) {
            return file;
        }
    }
    return NULL;
}

static bool is_name(const char *text) {
    size_t length = m1_text_name_length(text);
    return !text[length] && strspn(text, "0123456789") < length;
}

static int by_place(const void *first, const void *second) {
    uint32_t a = ((const M1Fix *)first)->span.start;
    uint32_t b = ((const M1Fix *)second)->span.start;
    return (a > b) - (a < b);
}

M1Renaming m1_query_rename(M1Query *query, const M1Request *request, const M1Mention *name,
                           const char *new_name) {
    const char *obstacle = m1_query_rename_obstacle(query, name);
    new_name += *new_name == '\\'; // An editor may offer a variable's name with its overbar.
    if (obstacle || !is_name(new_name)) {
        return (M1Renaming){.refusal =
                                obstacle ? obstacle
                                         : "a name has letters, digits and '_', and is no number"};
    }
    Renamer renamer = {query,
                       m1_query_arena(query),
                       query->diags->sources,
                       name,
                       m1_query_short_name(query, name),
                       .new_name = new_name};
    renamer.routine = (size_t)(renamer.old_name - name->name);
    if (strncmp(new_name, name->name, renamer.routine + 1) == 0) {
        renamer.new_name += renamer.routine;
    }
    edit_uses(&renamer);
    if (name->kind == M1_MENTION_SYMBOL) {
        edit_locals_in_full(&renamer);
    }
    edit_unassembled(&renamer);
    if (renamer.result.edits.items) {
        qsort(renamer.result.edits.items, renamer.result.edits.count, sizeof(M1Fix), by_place);
    }
    const M1File *foreign = first_foreign_file(&renamer, request);
    const char *harm =
        foreign ? m1_buffer_format(renamer.arena, "edit '%s', which is in the library or on tape",
                                   foreign->name)
                : harm_done(&renamer, request);
    return harm ? (M1Renaming){.refusal =
                                   m1_buffer_format(renamer.arena, "renaming '%s' to '%s' would %s",
                                                    renamer.old_name, new_name, harm)}
                : renamer.result;
}
