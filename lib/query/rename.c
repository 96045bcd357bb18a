// A renaming edits each mention of a name, and what is spelt like it in lines that the assembler
// never came to. It is offered only if trial.c finds that the program stays the same.

#include "base/text.h"
#include "pdp1/instructions.h"
#include "query/names.h"

typedef struct {
    M1Query *query;
    M1Arena *arena;
    M1Sources *sources;
    const M1Mention *name;
    const char *old_name, *new_name; // Both are short, if they are local.
    size_t routine;                  // The length of what stands before that in the full name.
    M1Map edited;                    // The places that have an edit.
    bool is_taken;                   // The new name stands in lines that are not assembled.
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

// Returns why a name cannot be renamed, as words that follow the name, or NULL.
static const char *obstacle_to(M1Query *query, const M1Mention *name) {
    if (name->kind == M1_MENTION_INSTRUCTION || name->kind == M1_MENTION_PSEUDO) {
        return "belongs to the language";
    }
    if (!m1_query_definitions(query, name->span.start).count) {
        return "is not defined in the program's sources";
    }
    for (size_t i = 0; i < query->assemblies.count; i++) {
        if (query->assemblies.items[i]->is_cut_short) {
            return "may have uses that an error hides; mend that first";
        }
    }
    for (size_t i = 0; i < query->diags->kept.count; i++) {
        if (query->diags->kept.items[i]->id == M1_W_CODE_IN_TEXT) {
            return "may have uses that an open text hides; close that first";
        }
    }
    return NULL;
}

const char *m1_query_rename_obstacle(M1Query *query, const M1Mention *name) {
    if (!name) {
        return "there is no name here";
    }
    const char *reason = obstacle_to(query, name);
    return reason ? m1_buffer_format(m1_query_arena(query), "'%s' %s", name->name, reason) : NULL;
}

// A file that is given twice is among the sources twice, but must be edited once.
static M1Span in_first_copy(const M1Sources *sources, M1Span span) {
    const M1File *file = m1_source_file(sources, span);
    size_t first = 0;
    while (sources->files.items[first]->given.data != file->given.data) {
        first++;
    }
    return m1_source_span(sources->files.items[first], span.start - file->base, span.length);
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
    span = in_first_copy(renamer->sources, span);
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
    M1NameUses uses = m1_query_uses(renamer->query, name);
    M1_EACH (M1NameUse, use, uses) {
        edit_use(renamer, use->mention, use->span);
    }
}

// With `sine`, its `sine_ret` must change too.
static void edit_local_in_full(Renamer *renamer, M1Span span) {
    const char *written = letters_of(renamer->sources, span);
    size_t length = strlen(renamer->name->name);
    if (renamer->name->kind != M1_MENTION_SYMBOL ||
        strncmp(written, renamer->name->name, length) != 0 || written[length] != '_') {
        return;
    }
    const M1Symbols *symbols = m1_query_symbols(renamer->query);
    M1_EACH (const M1Symbol, symbol, *symbols) {
        if (strcmp(symbol->name, written) == 0 &&
            routine_length(renamer->sources, symbol) == length) {
            respell(renamer, span,
                    m1_buffer_format(renamer->arena, "%s%s", renamer->new_name, written + length));
        }
    }
}

// Returns whether a name that the assembler never came to is spelt as the old or the new name,
// whichever is given. A local name may be written in full, or short within its routine.
static bool is_spelt_as(Renamer *renamer, M1Span span, const char *name) {
    const char *written = letters_of(renamer->sources, span);
    size_t prefix = *name == '_' ? renamer->routine : 0;
    if (strncmp(written, renamer->name->name, prefix) == 0 && strcmp(written + prefix, name) == 0) {
        return true;
    }
    if (!prefix || strcmp(written, name) != 0) {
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
        M1_EACH (M1Lexeme, each, lexemes) {
            if (each->kind < M1_LEXEME_NAME || m1_map_get(&mentioned, each->span.start) ||
                (macro && !m1_query_holds(macro->whole, each->span.start))) {
                continue;
            }
            if (is_spelt_as(renamer, each->span, renamer->old_name)) {
                edit_use(renamer, renamer->name, each->span);
            } else {
                edit_local_in_full(renamer, each->span);
                renamer->is_taken |= is_spelt_as(renamer, each->span, renamer->new_name);
            }
        }
    }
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

// Returns why the edits are not to be made, as words that follow "would", or NULL.
static const char *objection(Renamer *renamer, const M1Request *request) {
    const M1FileReader *reader = &request->reader;
    const char *library = reader->library ? reader->library(reader->context) : NULL;
    M1_EACH (M1Fix, edit, renamer->result.edits) {
        const M1File *file = m1_source_file(renamer->sources, edit->span);
        if (is_read_from_tape(renamer->sources, file) ||
            (library && strncmp(file->name, library, strlen(library)) == 0)) {
            return m1_buffer_format(renamer->arena, "edit '%s', which is in the library or on tape",
                                    file->name);
        }
    }
    const char *harm = m1_query_harm(renamer->sources, &renamer->result, renamer->query, request);
    if (harm) {
        return harm;
    }
    if (renamer->is_taken) {
        return "clash with that name in lines that are not assembled";
    }
    return m1_instruction_named(renamer->new_name, strlen(renamer->new_name))
               ? "hide a name that belongs to the language"
               : NULL;
}

static bool is_name(const char *text) {
    size_t length = m1_text_name_length(text);
    return !text[length] && strspn(text, "0123456789") < length;
}

M1Renaming m1_query_rename(M1Query *query, const M1Request *request, const M1Mention *name,
                           const char *new_name) {
    const char *obstacle = m1_query_rename_obstacle(query, name);
    new_name += *new_name == '\\'; // An editor may offer a variable's name with its overbar.
    if (obstacle) {
        return (M1Renaming){.refusal = obstacle};
    }
    if (!is_name(new_name)) {
        return (M1Renaming){.refusal = "a name has letters, digits and '_', and is no number"};
    }
    const char *old_name = m1_query_short_name(query, name);
    Renamer renamer = {query,
                       m1_query_arena(query),
                       query->diags->sources,
                       name,
                       old_name,
                       new_name,
                       .routine = (size_t)(old_name - name->name)};
    if (strncmp(new_name, name->name, renamer.routine + 1) == 0) {
        renamer.new_name += renamer.routine;
    }
    edit_uses(&renamer);
    M1_QUERY_EACH (query, M1Mention, mention, mentions) {
        if (mention->kind == M1_MENTION_SYMBOL) {
            edit_local_in_full(&renamer, mention->span);
        }
    }
    edit_unassembled(&renamer);
    m1_query_sort(renamer.result.edits.items, renamer.result.edits.count, sizeof(M1Fix));
    const char *harm = objection(&renamer, request);
    if (harm) {
        harm = m1_buffer_format(renamer.arena, "renaming '%s' to '%s' would %s", old_name, new_name,
                                harm);
    }
    return harm ? (M1Renaming){.refusal = harm} : renamer.result;
}
