// The page gets the user's own options, word for word, so an option that is added to the shared
// tables needs nothing here. Only the values that name files are changed, to their names in the
// page.

#include "project.h"

#include "base/path.h"
#include "json.h"
#include "names.h"

#include <inttypes.h>

static void record(M1Cli *cli, void *context, int key, const char *value) {
    const M1OptionRecorder *recorder = context;
    const M1OptionGroup *group = &recorder->group;
    const M1LoadOptions *load = &recorder->project->settings->load;
    const M1Option *option = group->options;
    while (option->key != key) {
        option++;
    }
    bool is_for_loading = group->settings == load || group->settings == &load->input;
    M1_PUSH(&cli->arena, &recorder->project->options) =
        (M1GivenOption){option, value, is_for_loading};
    group->take(cli, group->settings, key, value);
}

void m1_project_options(M1Project *project, M1PageSettings *settings,
                        M1OptionGroup groups[M1_PAGE_GROUPS]) {
    project->settings = settings;
    m1_page_options(settings, groups);
    for (size_t i = 0; i < M1_PAGE_GROUPS; i++) {
        project->recorders[i] = (M1OptionRecorder){project, groups[i]};
        groups[i].take = record;
        groups[i].settings = &project->recorders[i];
    }
}

// Whether an option takes this kind of value, as --help shows it.
static bool takes(const M1GivenOption *given, const char *argument) {
    return given->option->argument && strcmp(given->option->argument, argument) == 0;
}

static void add_file(M1Project *project, const char *name, M1Bytes bytes) {
    for (size_t i = 0; i < project->files.count; i++) {
        if (strcmp(project->files.items[i].name, name) == 0) {
            return;
        }
    }
    M1_PUSH(&project->cli->arena, &project->files) = (M1Input){.name = name, .bytes = bytes};
}

void m1_project_take_sources(M1Project *project) {
    M1Cli *cli = project->cli;
    M1Naming naming = m1_naming_choose(cli, &project->settings->load.input.request.include_folders);
    for (size_t i = 0; i < cli->inputs.count; i++) {
        const M1Input *input = &cli->inputs.items[i];
        add_file(project, m1_naming_file(&naming, input->name), input->bytes);
    }
    for (size_t i = 0; i < cli->operands.count; i++) {
        M1_PUSH(&cli->arena, &project->operands) = m1_naming_file(&naming, cli->operands.items[i]);
    }
    for (size_t i = 0; i < project->options.count; i++) {
        M1GivenOption *given = &project->options.items[i];
        if (takes(given, "FILE")) {
            given->value = m1_naming_file(&naming, given->value);
        } else if (takes(given, "FOLDER")) {
            given->value = m1_naming_folder(&naming, given->value);
        }
    }
}

// A tape has no symbols, so each expression among the options is replaced by its value.
void m1_project_take_tape(M1Project *project, M1Program *program, M1Bytes tape) {
    M1Cli *cli = project->cli;
    m1_project_take_sources(project);
    const M1Project whole = *project;
    const char *name = m1_path_last_part(whole.operands.items[0]);
    *project = (M1Project){.cli = cli};
    name = M1_PUSH(&cli->arena, &project->operands) =
        m1_path_with_extension(&cli->arena, name, ".rim");
    add_file(project, name, tape);
    for (size_t i = 0; i < whole.options.count; i++) {
        M1GivenOption given = whole.options.items[i];
        if (given.is_for_loading) {
            continue;
        }
        if (takes(&given, "ADDR") || takes(&given, "WORD")) {
            M1Word word = m1_load_value(cli, program, given.option->name, given.value);
            given.value = m1_buffer_format(&cli->arena, "%" PRIo32, word);
        }
        for (size_t k = 0; k < whole.files.count && takes(&given, "FILE"); k++) {
            if (strcmp(whole.files.items[k].name, given.value) == 0) {
                given.value =
                    m1_path_in(&cli->arena, given.option->name, m1_path_last_part(given.value));
                add_file(project, given.value, whole.files.items[k].bytes);
                break;
            }
        }
        M1_PUSH(&cli->arena, &project->options) = given;
    }
}

static void write_base64(M1Buffer *out, M1Bytes bytes) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t i = 0; i < bytes.size; i += 3) {
        size_t count = bytes.size - i < 3 ? bytes.size - i : 3;
        uint32_t group = 0;
        for (size_t k = 0; k < 3; k++) {
            group = group << 8 | (k < count ? bytes.data[i + k] : 0U);
        }
        for (size_t k = 0; k < 4; k++) {
            m1_buffer_char(out, k <= count ? digits[group >> (18 - 6 * k) & 077] : '=');
        }
    }
}

static void write_option(M1Buffer *out, const M1GivenOption *given) {
    M1Buffer word = {.arena = out->arena};
    if (given->option->name) {
        m1_buffer_printf(&word, given->value ? "--%s=" : "--%s", given->option->name);
    } else {
        m1_buffer_printf(&word, "-%c", given->option->key);
    }
    m1_buffer_text(&word, given->value ? given->value : "");
    m1_json_string(out, m1_buffer_string(&word));
}

void m1_project_write(M1Buffer *out, const M1Project *project) {
    m1_buffer_text(out, "{\"arguments\":[");
    for (size_t i = 0; i < project->options.count; i++) {
        write_option(out, &project->options.items[i]);
        m1_buffer_char(out, ',');
    }
    m1_json_string(out, "--");
    for (size_t i = 0; i < project->operands.count; i++) {
        m1_json_separate(out);
        m1_json_string(out, project->operands.items[i]);
    }
    m1_buffer_text(out, "],\"files\":[");
    for (size_t i = 0; i < project->files.count; i++) {
        m1_json_separate(out);
        m1_buffer_char(out, '[');
        m1_json_string(out, project->files.items[i].name);
        m1_buffer_text(out, ",\"");
        write_base64(out, project->files.items[i].bytes);
        m1_buffer_text(out, "\"]");
    }
    m1_buffer_text(out, "]}");
}
