// Finding included files. `#include "name"` is sought beside the file that names it and then in
// each folder of -I; `#include <name>` in those folders and then in our library. A backslash in
// the name is a slash, so that a source written on Windows assembles everywhere.
//
// A file has one M1File however it is spelt, so the assembler can tell a cycle, or a library file
// that it has already read, by comparing pointers.

#include "load/sources.h"

#include "base/path.h"
#include "load/input.h"

typedef struct {
    const M1File *file;
    const char *path;    // what it includes is sought beside this
    const char *trouble; // why there is no file
} Source;

struct M1SourceSet {
    M1Diagnostics *diags;
    M1Arena *arena;
    M1Strings folders;
    M1FileReader reader;
    size_t size; // of all the sources so far
    M1_VECTOR(Source) sources;
    M1Map source_by_bytes, source_by_file; // each gives an index plus one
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
    M1_PUSH(set->arena, &set->sources) = (Source){.file = file, .path = path};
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

// The directive may turn out to be skipped, so a fault in the file is only handed back.
static Source add_included(M1SourceSet *set, const char *path, M1Bytes bytes) {
    M1Diagnostics held = {.sources = set->diags->sources};
    if (!m1_map_get(&set->source_by_bytes, (uintptr_t)bytes.data) &&
        !add_file(set, &held, &(M1Input){.name = path, .bytes = bytes}, m1_input_included)) {
        M1_PUSH(set->arena, &set->sources) = (Source){.trouble = held.kept.items[0]->text};
        *m1_map_at(&set->source_by_bytes, set->arena, (uintptr_t)bytes.data) =
            (uint32_t)set->sources.count;
    }
    return set->sources.items[m1_map_get(&set->source_by_bytes, (uintptr_t)bytes.data) - 1];
}

// Returns whether there is a file at the path. If so, `found` has it, or the trouble with it.
static bool try_path(M1SourceSet *set, const char *path, Source *found) {
    M1FileRead read = set->reader.read(set->reader.context, path);
    if (read.exists) {
        *found =
            read.trouble ? (Source){.trouble = read.trouble} : add_included(set, path, read.bytes);
    }
    if (found->trouble) {
        found->trouble =
            m1_buffer_format(set->arena, "cannot include '%s': %s", path, found->trouble);
    }
    return read.exists;
}

static Source search(M1SourceSet *set, const M1File *from, const char *name) {
    Source found = {0};
    uint32_t number = m1_map_get(&set->source_by_file, (uintptr_t)from);
    const char *beside = number ? set->sources.items[number - 1].path : "";
    if (from && try_path(set, m1_path_beside(set->arena, beside, name), &found)) {
        return found;
    }
    for (size_t i = 0; i < set->folders.count; i++) {
        if (try_path(set, m1_path_in(set->arena, set->folders.items[i], name), &found)) {
            return found;
        }
    }
    const char *library = set->reader.library ? set->reader.library(set->reader.context) : NULL;
    const char *in_library = library ? m1_path_in(set->arena, library, name) : NULL;
    if (from) {
        bool is_ours = library && set->reader.read(set->reader.context, in_library).exists;
        found.trouble = m1_buffer_format(
            set->arena, "there is no file '%s' beside this one or in a folder given with -I%s",
            name, is_ours ? "; for the library's file of that name, write it between < and >" : "");
    } else if (!library || !try_path(set, in_library, &found)) {
        found.trouble = m1_buffer_format(
            set->arena, "there is no file '%s' in a folder given with -I or in the library (%s)",
            name, library ? library : "not found");
    }
    return found;
}

static const M1File *find(void *context, const M1File *from, const char *name, bool is_library,
                          const char **trouble) {
    M1SourceSet *set = context;
    Source found = search(set, is_library ? NULL : from, m1_path_with_slashes(set->arena, name));
    *trouble = found.trouble;
    return found.file;
}

M1Includer m1_sources_includer(M1SourceSet *set) {
    return (M1Includer){set, set->reader.read ? find : NULL};
}
