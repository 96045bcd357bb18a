// Loading the page's program, and telling the page what came of it.

#include "glue.h"

#include "json.h"
#include "listing/listing.h"

#include <getopt.h>

#define NAME "macro1-play"

M1Web m1_web;

void m1_web_clear(void) {
    m1_arena_free(&m1_web.arena);
    m1_arena_free(&m1_web.cli.arena);
    m1_web = (M1Web){0};
    M1_PUSH(&m1_web.arena, &m1_web.arguments) = NAME;
}

void m1_web_add_argument(void) {
    M1_PUSH(&m1_web.arena, &m1_web.arguments) = m1_web_copy_input();
}

void m1_web_write_range(M1Buffer *out, M1Range range) {
    const char *name = range.file ? m1_web_name_of(range.file) : NULL;
    if (!name) {
        m1_buffer_text(out, "null");
        return;
    }
    m1_buffer_text(out, "{\"file\":");
    m1_json_string(out, name);
    m1_buffer_printf(out, ",\"line\":%u,\"column\":%u,\"endLine\":%u,\"endColumn\":%u}",
                     range.start.line, range.start.column, range.end.line, range.end.column);
}

void m1_web_take_messages(M1Buffer *out) {
    m1_render_diagnostics(out, &m1_web.cli.diags, NAME, false);
    m1_diag_clear(&m1_web.cli.diags);
}

// Leaves the object open.
static void begin_message(M1Buffer *out, M1Message message) {
    m1_json_separate(out);
    m1_buffer_text(out, "{\"text\":");
    m1_json_string(out, message.text);
    m1_buffer_text(out, ",\"range\":");
    m1_web_write_range(out, message.range);
}

static void write_problems(M1Buffer *out) {
    M1Problems problems = m1_query_problems(&m1_web.query);
    for (const M1Problem *each = problems.items; each < problems.items + problems.count; each++) {
        begin_message(out, each->message);
        m1_buffer_printf(out, ",\"isError\":%s,\"name\":\"%s\",\"notes\":[",
                         m1_json_truth(each->report->is_error),
                         m1_diag_kind(each->report->id)->name);
        for (size_t i = 0; i < each->notes.count; i++) {
            begin_message(out, each->notes.items[i]);
            m1_buffer_char(out, '}');
        }
        m1_buffer_text(out, "]}");
    }
}

static void write_sources(M1Buffer *out) {
    for (size_t i = 0; i < m1_web.cli.sources.files.count && m1_web.query.assemblies.count; i++) {
        const M1File *file = m1_web.cli.sources.files.items[i];
        const char *name = file->is_tape ? NULL : m1_web_name_of(file);
        if (name) {
            m1_json_separate(out);
            m1_json_string(out, name);
        }
    }
}

// A program in several parts has a title for each, and the first is most often that of its macros.
static M1Bytes title_of(const M1Program *program) {
    const M1Assembly *assembly = program->base.assembly;
    size_t titles = 0;
    for (size_t i = 0; assembly && i < assembly->events.count; i++) {
        const M1Event *event = &assembly->events.items[i];
        titles += event->kind == M1_EVENT_TITLE && event->span.length;
    }
    return titles > 1 ? (M1Bytes){0} : m1_program_title(program);
}

static void write_build(M1Buffer *out) {
    bool is_sound = m1_web.session && !m1_web.cli.diags.errors;
    bool lacks_start = !is_sound && m1_web.session && m1_web.session->stop == M1_STOP_NO_START &&
                       m1_web.session->machine.reader.position;
    m1_buffer_printf(out, "{\"isSound\":%s,\"lacksStart\":%s,\"title\":\"", m1_json_truth(is_sound),
                     m1_json_truth(lacks_start));
    m1_json_escape(out, is_sound ? title_of(m1_web.session->program) : (M1Bytes){0});
    m1_buffer_text(out, "\",\"sources\":[");
    write_sources(out);
    m1_buffer_text(out, "],\"problems\":[");
    write_problems(out);
    m1_buffer_text(out, "],\"messages\":");
    M1Buffer messages = {.arena = &m1_web.cli.arena};
    m1_web_take_messages(&messages);
    m1_json_string(out, m1_buffer_string(&messages));
    m1_buffer_char(out, '}');
}

void m1_web_load(void) {
    M1Cli *cli = &m1_web.cli;
    M1OptionGroup groups[M1_PAGE_GROUPS];
    m1_page_options(&m1_web.settings, groups);
    optind = 0; // getopt_long has read a command line before
    m1_cli_begin(cli, &(M1Command){.name = NAME, .groups = groups, .group_count = M1_PAGE_GROUPS},
                 (int)m1_web.arguments.count, (char **)m1_web.arguments.items);
    M1Request *request =
        m1_load_request(cli, &m1_web.settings.load, cli->operands.items, cli->operands.count);
    request->assemblies = &m1_web.query.assemblies;
    request->assembler.keep_mentions = true;
    m1_web.request = request;
    m1_web.query.diags = &cli->diags;
    M1Bytes tape = {0};
    M1Program *program = m1_setup_load(cli, &m1_web.settings.setup, request, &tape);
    if (program) {
        m1_web_begin_machine(program, tape);
    }
    write_build(m1_web_begin_reply());
}

// The tape is the one that `macro1` writes for sources, or `macro1-link` for a patched program.
void m1_web_tape(void) {
    const M1Program *program = m1_web.session->program;
    M1Diagnostics *diags = &m1_web.cli.diags;
    M1TapeFormat format = m1_usual_format(m1_web.request);
    M1Buffer *out = m1_web_begin_reply();
    if (program->patches.count) {
        m1_punch(out, diags, program, (M1TapeRequest){.format = format});
    } else if (program->base.assembly) {
        m1_output_tape(out, program->base.assembly, format, diags);
    } else {
        m1_buffer_append(out, program->base.file->text, program->base.file->size);
    }
    m1_diag_clear(diags);
}

void m1_web_listing(void) {
    const M1Program *program = m1_web.session->program;
    M1Buffer *out = m1_web_begin_reply();
    for (size_t i = 0; i <= program->patches.count; i++) {
        const M1Layer *layer = i ? &program->patches.items[i - 1] : &program->base;
        if (layer->assembly) {
            m1_listing_write(out, layer->assembly, &(M1ListingOptions){0});
        }
    }
}
