// Loading the page's program, and telling the page what came of it.

#include "glue.h"

#include "listing/listing.h"

M1Web m1_web;

void m1_web_clear(void) {
    m1_arena_free(&m1_web.arena);
    m1_arena_free(&m1_web.cli.arena);
    m1_web = (M1Web){0};
    m1_cli_prepare(&m1_web.cli, "macro1-play");
    m1_web.query.diags = &m1_web.cli.diags;
}

void m1_web_add_argument(void) {
    M1_PUSH(&m1_web.arena, &m1_web.arguments) = m1_web_copy_input();
}

void m1_web_write_range(M1Buffer *out, const char *before, M1Range range) {
    const char *name = range.file ? m1_web_name_of(range.file) : NULL;
    m1_buffer_printf(out, "%s%s", before, name ? "" : "null");
    if (name) {
        m1_json_string(out, "{\"file\":", name);
        m1_buffer_printf(out, ",\"line\":%u,\"column\":%u,\"endLine\":%u,\"endColumn\":%u}",
                         range.start.line, range.start.column, range.end.line, range.end.column);
    }
}

void m1_web_begin_remark(M1Buffer *out, M1Message message) {
    m1_json_separate(out);
    m1_json_string(out, "{\"text\":", message.text);
    m1_web_write_range(out, ",\"range\":", message.range);
}

void m1_web_take_messages(M1Buffer *out) {
    m1_render_diagnostics(out, &m1_web.cli.diags, m1_web.cli.name, false);
    m1_diag_clear(&m1_web.cli.diags);
}

static void write_problems(M1Buffer *out) {
    M1Problems problems = m1_query_problems(&m1_web.query);
    M1_EACH (M1Problem, each, problems) {
        m1_web_begin_remark(out, each->message);
        m1_buffer_printf(out, ",\"isError\":%s,\"name\":\"%s\",\"notes\":[",
                         m1_json_truth(each->report->is_error),
                         m1_diag_kind(each->report->id)->name);
        M1_EACH (M1Message, note, each->notes) {
            m1_web_begin_remark(out, *note);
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
            m1_json_string(out, "", name);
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
    M1Buffer messages = {.arena = &m1_web.cli.arena};
    m1_web_take_messages(&messages);
    m1_json_string(out, "],\"messages\":", m1_buffer_string(&messages));
    m1_buffer_char(out, '}');
}

void m1_web_load(void) {
    M1Cli *cli = &m1_web.cli;
    M1OptionGroup groups[M1_PAGE_GROUPS];
    m1_page_options(&m1_web.settings, groups);
    m1_cli_take_words(cli, groups, M1_PAGE_GROUPS, m1_web.arguments);
    M1Request *request =
        m1_load_request(cli, &m1_web.settings.load, cli->operands.items, cli->operands.count);
    request->assemblies = &m1_web.query.assemblies;
    request->assembler.keep_mentions = true;
    m1_web.request = request;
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
