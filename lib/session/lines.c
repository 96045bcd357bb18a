// The table of lines is made from the events of the assembly, so it knows macros, patches and
// included files without reading any source text.

#include "session/lines.h"

#include <stdlib.h>

static int in_source_order(const void *first, const void *second) {
    const M1LineWord *a = first;
    const M1LineWord *b = second;
    int order = a->file == b->file ? 0 : strcmp(a->file->name, b->file->name);
    if (order) {
        return order;
    }
    if (a->line != b->line) {
        return a->line < b->line ? -1 : 1;
    }
    return (a->address > b->address) - (a->address < b->address);
}

// Notes the #include of each word that a layer has left in the program. An inner one begins later
// than those around it, and so is noted last.
static void note_inclusions(const M1Inclusion **inclusions, const M1Program *program,
                            const M1Assembly *assembly) {
    for (size_t i = 0; assembly && i < assembly->inclusions.count; i++) {
        const M1Inclusion *inclusion = &assembly->inclusions.items[i];
        for (uint32_t index = inclusion->first_event; index < inclusion->end_event; index++) {
            const M1Event *event = &assembly->events.items[index];
            if (m1_program_origin(program, event->address) == event) {
                inclusions[event->address] = inclusion;
            }
        }
    }
}

M1Lines m1_lines_gather(M1Arena *arena, const M1Program *program, const uint64_t *executions) {
    const M1Inclusion **inclusions = M1_NEW(arena, const M1Inclusion *, program->image.end);
    note_inclusions(inclusions, program, program->base.assembly);
    for (size_t i = 0; i < program->patches.count; i++) {
        note_inclusions(inclusions, program, program->patches.items[i].assembly);
    }
    M1Lines lines = {0};
    for (uint32_t address = 0; address < program->image.end; address++) {
        const M1Event *event = m1_program_origin(program, address);
        if (!event || event->kind != M1_EVENT_WORD ||
            !(event->is_instruction || (executions && executions[address]))) {
            continue;
        }
        M1Span span = event->span;
        for (const M1Frame *frame = event->frame;; frame = frame->caller) {
            M1Place place = m1_source_place(program->sources, span);
            if (place.line) {
                M1_PUSH(arena, &lines) =
                    (M1LineWord){place.file, frame, place.line, address, inclusions[address]};
            }
            if (!frame) {
                break;
            }
            span = frame->call;
        }
    }
    if (lines.count) {
        qsort(lines.items, lines.count, sizeof *lines.items, in_source_order);
    }
    return lines;
}

// Returns whether one path is the other with folders in front, or is the same.
static bool ends_with_path(const char *longer, const char *shorter) {
    size_t length = strlen(longer);
    size_t tail = strlen(shorter);
    return length >= tail && strcmp(longer + length - tail, shorter) == 0 &&
           (length == tail || strchr("/\\", longer[length - tail - 1]));
}

const M1File *m1_lines_file(const M1Program *program, const char *name, M1Buffer *trouble) {
    const M1File *found = NULL;
    const M1File *other = NULL;
    for (size_t i = 0; i < program->sources->files.count; i++) {
        const M1File *file = program->sources->files.items[i];
        if (file->is_tape) {
            continue;
        }
        if (strcmp(file->name, name) == 0) {
            return file;
        }
        if (ends_with_path(file->name, name) || ends_with_path(name, file->name)) {
            other = found && strcmp(found->name, file->name) != 0 ? found : other;
            found = file;
        }
    }
    if (other) {
        m1_buffer_printf(trouble, "'%s' may be '%s' or '%s'", name, other->name, found->name);
    } else if (!found) {
        m1_buffer_printf(trouble, "the program has no source named '%s'", name);
    }
    return other ? NULL : found;
}

uint32_t m1_lines_find(M1Arena *arena, const M1Lines *lines, const M1File *file, uint32_t line,
                       M1Addresses *addresses) {
    const M1LineWord wanted = {.file = file, .line = line};
    size_t first = 0;
    for (size_t end = lines->count; first < end;) {
        size_t middle = first + (end - first) / 2;
        if (in_source_order(&lines->items[middle], &wanted) < 0) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    if (first == lines->count || !m1_lines_share_file(&lines->items[first], &wanted)) {
        return 0;
    }
    const M1LineWord *words = lines->items;
    for (size_t i = first; i < lines->count && m1_lines_share_line(&words[i], &words[first]); i++) {
        if (i == first || !m1_lines_share_use(&words[i], &words[i - 1])) {
            M1_PUSH(arena, addresses) = words[i].address;
        }
    }
    return words[first].line;
}
