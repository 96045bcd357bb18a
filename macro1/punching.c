// A format that the user names is punched or refused; only the default one gives way to read-in
// format when it could not load the program.

#include "punching.h"

#include "base/text.h"
#include "tape/loader.h"
#include "tape/title.h"

enum { FORMAT = M1_OPTION_LONG, TITLE, START };

static const M1Option punching_options[] = {
    {'o', "output", "FILE", "where to write; - is standard output"},
    {FORMAT, "format", "FORMAT", "block, read-in or macro"},
    {TITLE, "title", "TEXT", "the title to punch in MACRO's format"},
    {START, "start", "ADDRESS", "the start address, whatever the files say"},
};

static void take_option(M1Cli *cli, void *settings, int key, const char *value) {
    M1PunchingOptions *options = settings;
    if (key == FORMAT) {
        options->has_format = true;
        options->format =
            (M1TapeFormat)m1_cli_choice(cli, "--format", value, "block|read-in|macro");
    } else {
        *(key == TITLE   ? &options->title
          : key == START ? &options->start
                         : &options->output) = value;
    }
    for (const char *at = value; key == TITLE && *at;) {
        const char *character = at;
        if (!m1_title_has_letter(m1_text_next(&at, at + strlen(at)))) {
            m1_cli_misuse(cli, "a title cannot hold '%.*s': MACRO has no letter for it",
                          (int)(at - character), character);
        }
    }
    if (options->title && options->has_format && options->format != M1_FORMAT_MACRO) {
        m1_cli_misuse(cli, "only --format=macro has a title");
    }
}

M1OptionGroup m1_punching_options(M1PunchingOptions *options) {
    return (M1OptionGroup){"Output", punching_options, M1_COUNT(punching_options), take_option,
                           options};
}

void m1_punching_set_start(M1Cli *cli, const M1PunchingOptions *options, M1Program *program) {
    if (!options->start) {
        return;
    }
    M1Word start = m1_load_value(cli, program, "--start", options->start) % M1_MINUS_ZERO;
    if (start >= M1_CORE_WORDS) {
        m1_cli_misuse(cli, "--start takes an address from 0 to 7777, and '%s' is %o",
                      options->start, (unsigned)start);
    }
    program->image.has_start = true;
    program->image.start = start;
}

void m1_punching_tape(M1Buffer *out, M1Cli *cli, const M1PunchingOptions *options,
                      const M1Program *program, const M1Image *image, M1TapeFormat usual) {
    M1PunchOptions punch = {.format = options->has_format ? options->format : usual};
    if (options->title) {
        punch.format = M1_FORMAT_MACRO;
        punch.title = (M1Bytes){(const uint8_t *)options->title, strlen(options->title)};
    }
    uint32_t clash = m1_loader_clash(&program->image);
    if (clash && options->has_format && punch.format != M1_FORMAT_READ_IN) {
        m1_diag_report(&cli->diags, M1_E_TAPE_FORMAT, (M1Span){0},
                       "the word at %04o lies where the block loader does, so only "
                       "--format=read-in can load this program",
                       (unsigned)clash);
        return;
    }
    if (!image->has_start) {
        m1_diag_report(&cli->diags, M1_E_NO_START_ADDRESS, (M1Span){0},
                       "nothing gives a start address; name one with --start");
    }
    m1_program_punch(out, program, image, punch, &cli->diags);
}
