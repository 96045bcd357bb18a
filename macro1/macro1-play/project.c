// The page gets the user's own options, word for word, so an option that is added to the shared
// tables needs nothing here. Only the values that name files are changed, to their names in the
// page.

#include "project.h"

#include "base/path.h"
#include "json.h"
#include "names.h"

#include <inttypes.h>

typedef struct {
    M1Cli *cli;
    M1Naming naming;
    M1Program *program; // NULL if the page has the sources
    M1_VECTOR(M1Input) files;
} Project;

static void add_file(Project *project, const char *name, M1Bytes bytes) {
    for (size_t i = 0; i < project->files.count; i++) {
        if (strcmp(project->files.items[i].name, name) == 0) {
            return;
        }
    }
    M1_PUSH(&project->cli->arena, &project->files) = (M1Input){.name = name, .bytes = bytes};
}

// Returns whether an option takes this kind of value, as --help shows it.
static bool takes(const M1GivenOption *given, const char *argument) {
    return given->option->argument && strcmp(given->option->argument, argument) == 0;
}

// A tape has no symbols, so an expression is replaced by its value. A file that goes with a tape is
// put in a folder that is named after its option.
static const char *value_in_page(Project *project, const M1GivenOption *given) {
    M1Cli *cli = project->cli;
    if (project->program && (takes(given, "ADDR") || takes(given, "WORD"))) {
        M1Word word = m1_load_value(cli, project->program, given->option->name, given->value);
        return m1_buffer_format(&cli->arena, "%" PRIo32, word);
    }
    if (!takes(given, "FILE")) {
        return takes(given, "FOLDER") ? m1_naming_folder(&project->naming, given->value)
                                      : given->value;
    }
    const char *name = m1_naming_file(&project->naming, given->value);
    for (size_t i = 0; i < cli->inputs.count && project->program; i++) {
        if (strcmp(m1_naming_file(&project->naming, cli->inputs.items[i].name), name) == 0) {
            name = m1_path_in(&cli->arena, given->option->name, m1_path_last_part(name));
            add_file(project, name, cli->inputs.items[i].bytes);
            break;
        }
    }
    return name;
}

static const char *word_for(M1Arena *arena, const M1Option *option, const char *value) {
    const char *rest = value ? value : "";
    return option->name ? m1_buffer_format(arena, "--%s%s%s", option->name, value ? "=" : "", rest)
                        : m1_buffer_format(arena, "-%c%s", option->key, rest);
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

static void write_files(M1Buffer *out, const Project *project) {
    for (size_t i = 0; i < project->files.count; i++) {
        m1_json_string(out, i ? ",[" : "[", project->files.items[i].name);
        m1_buffer_text(out, ",\"");
        write_base64(out, project->files.items[i].bytes);
        m1_buffer_text(out, "\"]");
    }
}

const char *m1_project_write(M1Buffer *out, M1Cli *cli, const M1PageSettings *settings,
                             M1Program *program, M1Bytes tape) {
    const M1LoadOptions *load = &settings->load;
    Project project = {cli, m1_naming_choose(cli, &load->input.request.include_folders),
                       .program = program};
    const char *first = m1_naming_file(&project.naming, cli->operands.items[0]);
    if (program) {
        first = m1_path_with_extension(&cli->arena, m1_path_last_part(first), ".rim");
        add_file(&project, first, tape);
    }
    for (size_t i = 0; i < cli->inputs.count && !program; i++) {
        const M1Input *input = &cli->inputs.items[i];
        add_file(&project, m1_naming_file(&project.naming, input->name), input->bytes);
    }
    m1_buffer_text(out, "{\"arguments\":[");
    M1_EACH (const M1GivenOption, given, cli->options) {
        bool is_for_loading = given->settings == load || given->settings == &load->input;
        bool is_for_running =
            given->settings == &settings->setup || given->settings == &settings->screens;
        if (is_for_running || (is_for_loading && !program)) {
            m1_json_string(out, "",
                           word_for(out->arena, given->option, value_in_page(&project, given)));
            m1_buffer_char(out, ',');
        }
    }
    m1_json_string(out, "\"--\",", first);
    for (size_t i = 1; i < cli->operands.count && !program; i++) {
        m1_json_string(out, ",", m1_naming_file(&project.naming, cli->operands.items[i]));
    }
    m1_buffer_text(out, "],\"files\":[");
    write_files(out, &project);
    m1_buffer_text(out, "]}");
    return first;
}
