// The options for a tape. A title is checked here, since a letter that MACRO lacks is a misuse.

#include "punching.h"

#include "base/text.h"
#include "tape/title.h"

enum { FORMAT = M1_OPTION_LONG, TITLE, START };

static const M1Option punching_options[] = {
    {'o', "output", "FILE", "where to write; - is standard output"},
    {FORMAT, "format", "FORMAT", "block, read-in, macro or fields"},
    {TITLE, "title", "TEXT", "the title to punch in MACRO's format"},
    {START, "start", "ADDRESS", "the start address, whatever the files say"},
};

static void take_option(M1Cli *cli, void *settings, int key, const char *value) {
    M1PunchingOptions *options = settings;
    if (key == FORMAT) {
        options->tape.is_format_required = true;
        options->tape.format =
            (M1TapeFormat)m1_cli_choice(cli, "--format", value, "block|read-in|macro|fields");
    } else {
        *(key == TITLE   ? &options->tape.title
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
    if (options->tape.title && options->tape.is_format_required &&
        options->tape.format != M1_FORMAT_MACRO) {
        m1_cli_misuse(cli, "only --format=macro has a title");
    }
}

M1OptionGroup m1_punching_options(M1PunchingOptions *options) {
    return (M1OptionGroup){"Output", punching_options, M1_COUNT(punching_options), take_option,
                           options};
}
