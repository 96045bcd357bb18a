// macro1-tape: what is on a paper tape, and conversion between its formats and to and from text.

#include "load/input.h"
#include "load/own_loader.h"
#include "pdp1/spell.h"
#include "punching.h"
#include "tape/describe.h"
#include "tape/source_tape.h"

typedef struct {
    M1LoadOptions load;
    M1PunchingOptions punching;
    bool instructions, salvage, as_source;
    const char *const *paths;
    size_t count;
} Settings;

enum { INSTRUCTIONS = M1_OPTION_LONG, SALVAGE, AS_SOURCE };

static const M1Option tape_options[] = {
    {INSTRUCTIONS, "instructions", NULL, "dump: show each word as an instruction too"},
    {SALVAGE, "salvage", NULL, "convert, to-text: write out a damaged tape"},
    {AS_SOURCE, "as-source", NULL, "to-text, from-text: as an assembler reads it"},
};

static void take_option(M1Cli *cli, void *settings, int key, const char *value) {
    (void)cli, (void)value;
    Settings *s = settings;
    *(key == INSTRUCTIONS ? &s->instructions : key == SALVAGE ? &s->salvage : &s->as_source) = true;
}

static void write_output(M1Cli *cli, const Settings *s, M1OutputKind kind, const M1Buffer *out) {
    m1_file_write(cli, s->punching.output ? s->punching.output : "-", kind, m1_buffer_bytes(out));
}

static M1Input read_input(M1Cli *cli, const Settings *s, size_t index) {
    return m1_file_input(cli, s->paths[index], s->load.input.kind);
}

static void info(M1Cli *cli, const Settings *s) {
    M1Buffer text = {.arena = &cli->arena};
    for (size_t i = 0; i < s->count; i++) {
        M1Input input = read_input(cli, s, i);
        M1Content content = m1_input_tape_content(&input);
        if (content != M1_CONTENT_OBJECT_TAPE && content != M1_CONTENT_SOURCE_TAPE) {
            m1_input_refuse(&cli->diags, &input, content, "a paper tape");
            continue;
        }
        const M1File *file = m1_source_add_tape(&cli->sources, input.name, input.bytes);
        m1_buffer_text(&text, text.count ? "\n" : "");
        if (content == M1_CONTENT_OBJECT_TAPE) {
            m1_describe_object_tape(&text, m1_load_tape(&cli->arena, file), &cli->diags);
        } else {
            m1_describe_source_tape(&text, file, &cli->diags);
        }
    }
    if (text.count) {
        write_output(cli, s, M1_OUTPUT_TEXT, &text);
    }
}

// A damaged tape gives its errors and as much of its image as could be read.
static M1Program *load(M1Cli *cli, const Settings *s) {
    M1Request *request = m1_load_request(cli, &s->load, s->paths, s->count);
    request->purpose = M1_LOAD_AS_FOUND;
    request->start = s->punching.start;
    M1Program *program = m1_load(&cli->diags, request);
    if (program && program->base.tape && !program->patches.count) {
        m1_object_check_image(program->base.tape, &cli->diags);
    }
    return program;
}

static void dump_instruction(M1Buffer *text, const M1Program *program, uint32_t address) {
    const M1Symbol *symbol = m1_symbols_at(&program->names, address);
    m1_buffer_text(text, "  ");
    if (symbol) {
        m1_buffer_text(text, symbol->name);
        m1_buffer_char(text, ',');
    }
    m1_buffer_char(text, '\t');
    m1_spell_word_at(text, address, program->image.words[address], &program->names);
}

static void dump(M1Cli *cli, const Settings *s) {
    const M1Program *program = load(cli, s);
    if (!program) {
        return;
    }
    const M1Image *image = &program->image;
    M1Buffer text = {.arena = &cli->arena};
    M1_RESERVE(&cli->arena, &text, (image->end + 1) * sizeof "000000 000000");
    for (uint32_t address = 0; address < image->end; address++) {
        if (m1_image_loads(image, address)) {
            unsigned digits = m1_address_digits(address);
            char *line = m1_buffer_extend(&text, digits + strlen(" 000000"));
            m1_buffer_put_octal(line, address, digits);
            line[digits] = ' ';
            m1_buffer_put_octal(line + digits + 1, image->words[address], 6);
            if (s->instructions) {
                dump_instruction(&text, program, address);
            }
            m1_buffer_char(&text, '\n');
        }
    }
    if (image->has_start) {
        m1_buffer_printf(&text, "start %04o\n", (unsigned)image->start);
    }
    write_output(cli, s, M1_OUTPUT_TEXT, &text);
}

// Adds to the last error the option that gets past it.
static void advise(M1Cli *cli, const char *advice) {
    m1_diag_note(&cli->diags, cli->diags.kept.items[cli->diags.kept.count - 1], (M1Span){0},
                 "nothing is written; %s", advice);
}

static void convert(M1Cli *cli, const Settings *s) {
    M1Program *program = load(cli, s);
    if (!program) {
        return;
    }
    size_t damage = 0;
    if (program->base.tape && !m1_object_is_sound(program->base.tape)) {
        if (!s->salvage) {
            advise(cli, "--salvage writes what could be read");
            return;
        }
        damage = cli->diags.errors;
    }
    M1Buffer frames = {.arena = &cli->arena};
    m1_punch(&frames, &cli->diags, program, s->punching.tape);
    if (cli->diags.errors == damage) {
        write_output(cli, s, M1_OUTPUT_BINARY, &frames);
    }
}

static M1TextForm text_form(const Settings *s) {
    return s->as_source ? M1_TEXT_AS_SOURCE : M1_TEXT_EXACT;
}

static void to_text(M1Cli *cli, const Settings *s) {
    M1Input input = read_input(cli, s, 0);
    M1Content content = m1_input_tape_content(&input);
    if (content != M1_CONTENT_SOURCE_TAPE) {
        m1_input_refuse(&cli->diags, &input, content,
                        "a FIO-DEC source tape; --input=fiodec reads it as one");
        return;
    }
    M1Buffer text = {.arena = &cli->arena};
    const M1File *file = m1_source_add_tape(&cli->sources, input.name, input.bytes);
    bool is_damaged = m1_source_tape_read(&text, file, text_form(s), &cli->diags).bad_parity != 0;
    if (is_damaged && !s->salvage) {
        advise(cli, "--salvage writes what could be read");
    } else {
        write_output(cli, s, M1_OUTPUT_SOURCE_TEXT, &text);
    }
}

static void from_text(M1Cli *cli, const Settings *s) {
    M1Input input = read_input(cli, s, 0);
    M1Content content = m1_content_of(input.bytes);
    if (content != M1_CONTENT_TEXT && (content != M1_CONTENT_BLANK || !input.bytes.size)) {
        m1_input_refuse(&cli->diags, &input, content, "text");
        return;
    }
    M1Buffer frames = {.arena = &cli->arena};
    m1_source_tape_write(&frames, input.name, input.bytes, text_form(s), &cli->diags);
    if (cli->diags.errors) {
        advise(cli, "--as-source punches an unused code, which is harmless in a comment");
    } else {
        write_output(cli, s, M1_OUTPUT_SOURCE_TAPE, &frames);
    }
}

typedef enum { INFO, DUMP, CONVERT, TO_TEXT, FROM_TEXT } Job;

// An option that a command would ignore is a mistake.
static void check_usage(M1Cli *cli, const Settings *s, Job job) {
    const char *command = cli->operands.items[0];
    const M1PunchingOptions *punching = &s->punching;
    bool takes_program = job == DUMP || job == CONVERT;
    const struct {
        bool is_misplaced;
        const char *name;
    } options[] = {
        {s->instructions && job != DUMP, "--instructions"},
        {s->salvage && job != CONVERT && job != TO_TEXT, "--salvage"},
        {s->as_source && job != TO_TEXT && job != FROM_TEXT, "--as-source"},
        {punching->tape.is_format_required && job != CONVERT, "--format"},
        {punching->tape.title && job != CONVERT, "--title"},
        {punching->start && job != CONVERT, "--start"},
        {s->load.patches.count && !takes_program, "--patch"},
        {s->load.symbols.count && !takes_program, "--symbols"},
        {cli->diags.show_macro_codes && !takes_program, "--dialect"},
    };
    for (size_t i = 0; i < M1_COUNT(options); i++) {
        if (options[i].is_misplaced) {
            m1_cli_misuse(cli, "'%s' does not take %s", command, options[i].name);
        }
    }
    if (!s->count || (s->count > 1 && job >= TO_TEXT)) {
        m1_cli_misuse(cli, "'%s' needs %s file", command, job >= TO_TEXT ? "exactly one" : "a");
    }
    if (!punching->output && (job == CONVERT || job == FROM_TEXT)) {
        m1_cli_misuse(cli, "name the tape to punch with -o");
    }
    if (job == CONVERT && !punching->tape.is_format_required && !punching->tape.title) {
        m1_cli_misuse(cli, "say what to convert to: --format=block, read-in, macro or fields");
    }
}

int main(int argc, char **argv) {
    static void (*const jobs[])(M1Cli *, const Settings *) = {info, dump, convert, to_text,
                                                              from_text};
    Settings s = {0};
    const M1OptionGroup groups[] = {
        m1_punching_options(&s.punching),
        {"For some commands", tape_options, M1_COUNT(tape_options), take_option, &s},
        m1_load_options(&s.load),
        m1_input_options(&s.load.input),
    };
    const M1Command command = {
        "macro1-tape",
        "info TAPE...\n"
        "dump [--instructions] PROGRAM\n"
        "convert --format=FORMAT PROGRAM -o TAPE\n"
        "to-text SOURCE-TAPE [-o TEXT]\n"
        "from-text TEXT -o SOURCE-TAPE",
        "Tells what is on a PDP-1 paper tape, prints its core image, punches it in another\n"
        "format, and turns FIO-DEC source tapes into UTF-8 text and back. A PROGRAM is an\n"
        "object tape or sources, with any patches.",
        groups, M1_COUNT(groups)};
    M1Cli cli;
    m1_cli_begin(&cli, &command, argc, argv);
    if (!cli.operands.count) {
        m1_cli_misuse(&cli, "give a command: info, dump, convert, to-text or from-text");
    }
    Job job = (Job)m1_cli_choice(&cli, "the command", cli.operands.items[0],
                                 "info|dump|convert|to-text|from-text");
    s.paths = cli.operands.items + 1;
    s.count = cli.operands.count - 1;
    check_usage(&cli, &s, job);
    jobs[job](&cli, &s);
    return m1_cli_end(&cli, M1_EXIT_SUCCESS);
}
