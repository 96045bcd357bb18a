// Finding included files. `#include "name"` is sought beside the file that names it and then in
// each folder of -I; `#include <name>` in those folders and then in our library. A backslash in
// the name is a slash, so that a source written on Windows assembles everywhere.
//
// A file has one M1File however it is spelt, so the assembler can tell a cycle, or a library file
// that it has already read, by comparing pointers. Each answer is remembered, since the same
// directive may be met a great many times.

#include "load/sources.h"

#include "base/path.h"
#include "load/input.h"

typedef struct {
    const M1File *file;
    const char *path; // what it includes is sought beside this
} Source;

// The outcome of one search.
typedef struct Answer {
    struct Answer *next; // with the same key
    const M1File *from;  // NULL for <name>, which is the same from every file
    const char *name;
    const M1File *file;
    const char *trouble;
} Answer;

struct M1SourceSet {
    M1Diagnostics *diags;
    M1Arena *arena;
    M1Strings folders;
    M1FileReader reader;
    size_t size; // of all the sources so far
    M1_VECTOR(Source) sources;
    M1_VECTOR(Answer *) answers;
    // Each of these gives an index plus one.
    M1Map source_by_bytes, source_by_file, answer_by_key;
};

M1SourceSet *m1_sources_new(M1Diagnostics *diags, const M1Request *request) {
    M1SourceSet *set = M1_NEW(diags->sources->arena, M1SourceSet, 1);
    *set = (M1SourceSet){.diags = diags,
                         .arena = diags->sources->arena,
                         .folders = request->include_folders,
                         .reader = request->reader};
    return set;
}

static const M1File *add_file(M1SourceSet *set, M1Diagnostics *diags, const M1Input *input,
                              M1AddFile *add) {
    const M1File *file = add(diags, input);
    if (!file || file->is_tape) {
        return file;
    }
    set->size += file->size;
    if (set->size > M1_LARGEST_SOURCE) {
        m1_diag_report(diags, M1_E_LIMIT, m1_input_place(diags, input),
                       "with this file the sources pass the limit of %d MiB",
                       M1_LARGEST_SOURCE >> 20);
        return NULL;
    }
    const char *path = input->path ? input->path : input->is_piped ? "" : input->name;
    M1_PUSH(set->arena, &set->sources) = (Source){file, path};
    uint32_t number = (uint32_t)set->sources.count;
    *m1_map_at(&set->source_by_bytes, set->arena, (uintptr_t)input->bytes.data) = number;
    *m1_map_at(&set->source_by_file, set->arena, (uintptr_t)file) = number;
    return file;
}

const M1File **m1_sources_add(M1SourceSet *set, M1Inputs inputs, M1AddFile *add) {
    const M1File **files = M1_NEW(set->arena, const M1File *, inputs.count + 1);
    for (size_t i = 0; i < inputs.count && set->size <= M1_LARGEST_SOURCE; i++) {
        files[i] = add_file(set, set->diags, &inputs.items[i], add);
    }
    return files;
}

// Returns whether there is a file at the path. If so, the answer has it, or the trouble with it.
static bool try_path(M1SourceSet *set, Answer *answer, const char *path) {
    M1FileRead found = set->reader.read(set->reader.context, path);
    if (!found.exists) {
        return false;
    }
    uint32_t number = m1_map_get(&set->source_by_bytes, (uintptr_t)found.bytes.data);
    if (!found.trouble && number) {
        answer->file = set->sources.items[number - 1].file;
    } else if (!found.trouble) {
        // The directive may turn out to be skipped, so a fault is only handed back.
        M1Diagnostics held = {.sources = set->diags->sources};
        M1Input input = {.name = path, .bytes = found.bytes};
        answer->file = add_file(set, &held, &input, m1_input_included);
        found.trouble = answer->file ? NULL : held.kept.items[0]->text;
    }
    if (found.trouble) {
        answer->trouble =
            m1_buffer_format(set->arena, "cannot include '%s': %s", path, found.trouble);
    }
    return true;
}

static void search(M1SourceSet *set, Answer *answer) {
    const char *name = m1_path_with_slashes(set->arena, answer->name);
    if (answer->from) {
        uint32_t number = m1_map_get(&set->source_by_file, (uintptr_t)answer->from);
        const char *path = number ? set->sources.items[number - 1].path : "";
        if (try_path(set, answer, m1_path_beside(set->arena, path, name))) {
            return;
        }
    }
    for (size_t i = 0; i < set->folders.count; i++) {
        if (try_path(set, answer, m1_path_in(set->arena, set->folders.items[i], name))) {
            return;
        }
    }
    const char *library = set->reader.library ? set->reader.library(set->reader.context) : NULL;
    const char *in_library = library ? m1_path_in(set->arena, library, name) : NULL;
    if (answer->from) {
        bool is_ours = library && set->reader.read(set->reader.context, in_library).exists;
        answer->trouble = m1_buffer_format(
            set->arena, "there is no file '%s' beside this one or in a folder given with -I%s",
            name, is_ours ? "; for the library's file of that name, write it between < and >" : "");
    } else if (!library || !try_path(set, answer, in_library)) {
        answer->trouble = m1_buffer_format(
            set->arena, "there is no file '%s' in a folder given with -I or in the library (%s)",
            name, library ? library : "not found");
    }
}

static const M1File *find(void *context, const M1File *from, const char *name, bool is_library,
                          const char **trouble) {
    M1SourceSet *set = context;
    from = is_library ? NULL : from;
    uint64_t key = (uintptr_t)from;
    for (const char *at = name; *at; at++) {
        key = m1_map_extend(key, (uint8_t)*at);
    }
    uint32_t number = m1_map_get(&set->answer_by_key, key);
    Answer *first = number ? set->answers.items[number - 1] : NULL;
    Answer *answer = first;
    while (answer && (answer->from != from || strcmp(answer->name, name) != 0)) {
        answer = answer->next;
    }
    if (!answer) {
        answer = M1_NEW(set->arena, Answer, 1);
        *answer =
            (Answer){first, from, m1_arena_string(set->arena, name, strlen(name)), NULL, NULL};
        M1_PUSH(set->arena, &set->answers) = answer;
        *m1_map_at(&set->answer_by_key, set->arena, key) = (uint32_t)set->answers.count;
        search(set, answer);
    }
    *trouble = answer->trouble;
    return answer->file;
}

M1Includer m1_sources_includer(M1SourceSet *set) {
    return (M1Includer){set, set->reader.read ? find : NULL};
}
