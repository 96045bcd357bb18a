// A tape is made by feeding an assembly's events to the punch in their own order, so that its
// blocks fall where other assemblers put them. Only a program in several fields is punched from its
// image. The file of -p is written here too: it is a source that assigns each permanent symbol.

#include "asm/output.h"

#include "pdp1/instructions.h"
#include "tape/format.h"
#include "tape/loader.h"

static const M1Event *first_over_loader(const M1Assembly *assembly) {
    bool is_over = m1_loader_clash(&assembly->image) != 0;
    for (size_t i = 0; is_over && i < assembly->events.count; i++) {
        const M1Event *event = &assembly->events.items[i];
        if (m1_event_stores(event) && event->address >= M1_LOADER_ADDRESS) {
            return event;
        }
    }
    return NULL;
}

M1TapeFormat m1_output_format(M1TapeFormat wanted, M1LoaderClash clash, M1Diagnostics *diags) {
    if (!clash.address || wanted == M1_FORMAT_READ_IN || wanted == M1_FORMAT_FIELDS) {
        return wanted;
    }
    M1Diagnostic *report =
        m1_diag_report(diags, M1_W_OVER_LOADER, clash.event ? clash.event->span : (M1Span){0},
                       "%s word at %o lies where the block loader does, so the tape %s",
                       clash.event ? "this" : "the", (unsigned)clash.address,
                       clash.keeps_format ? "may not load" : "is punched in read-in format");
    if (report && clash.event) {
        report->frame = clash.event->frame;
    }
    m1_diag_note(diags, report, (M1Span){0},
                 "give %s for read-in format, or keep the words below %o", clash.option,
                 M1_LOADER_ADDRESS);
    return clash.keeps_format ? wanted : M1_FORMAT_READ_IN;
}

M1Bytes m1_output_title(const M1Assembly *assembly) {
    const M1Event *first = assembly->events.items;
    if (!assembly->events.count || first->kind != M1_EVENT_TITLE || !first->span.length) {
        return (M1Bytes){0};
    }
    return (M1Bytes){(const uint8_t *)m1_source_text(assembly->sources, first->span),
                     first->span.length};
}

// MACRO ends a block as soon as the location moves away, even if it comes back before a word.
static bool leaves_block(const M1Punch *punch, const M1Event *event) {
    if (event->kind == M1_EVENT_ORIGIN) {
        return event->address != punch->first + punch->count;
    }
    return (event->kind == M1_EVENT_RESERVE || event->kind == M1_EVENT_VARIABLE) && event->value;
}

void m1_output_tape(M1Buffer *out, const M1Assembly *assembly, M1TapeFormat format,
                    M1Diagnostics *diags) {
    const char *request = format == M1_FORMAT_READ_IN ? "-r"
                          : assembly->no_loader       ? "'noinput'"
                                                      : NULL;
    if (m1_format_for_fields(&assembly->image, format, request, diags) == M1_FORMAT_FIELDS) {
        m1_punch_image(out, &assembly->image, &(M1PunchOptions){.format = M1_FORMAT_FIELDS});
        return;
    }
    const M1Event *events = assembly->events.items;
    const M1Event *over = first_over_loader(assembly);
    M1LoaderClash clash = {over ? over->address : 0, over, "-r", format == M1_FORMAT_MACRO};
    M1PunchOptions options = {.format = m1_output_format(format, clash, diags),
                              .no_loader = assembly->no_loader,
                              .title = m1_output_title(assembly)};
    M1Punch punch;
    m1_punch_begin(&punch, out, &options);
    for (size_t i = 0; i < assembly->events.count; i++) {
        if (m1_event_stores(&events[i])) {
            m1_punch_word(&punch, events[i].address, events[i].value);
        } else if (events[i].kind == M1_EVENT_START ||
                   (format == M1_FORMAT_MACRO && leaves_block(&punch, &events[i]))) {
            m1_punch_end_block(&punch);
        } else if (events[i].kind == M1_EVENT_TITLE && i > 0) {
            m1_punch_next_source(&punch);
        }
    }
    m1_punch_end(&punch, assembly->image.start);
}

void m1_output_permanent_symbols(M1Buffer *out, const M1Dialect *dialect) {
    m1_buffer_text(out, "permanent symbols\n\n\texpunge\n");
    for (size_t i = 0; i < m1_instruction_count; i++) {
        const M1Instruction *row = &m1_instructions[i];
        if (!dialect || (row->flags & dialect->instruction_flags) == dialect->instruction_flags) {
            m1_buffer_printf(out, "\t%s=%o\n", row->name, row->word);
        }
    }
    m1_buffer_text(out, "start\n");
}
