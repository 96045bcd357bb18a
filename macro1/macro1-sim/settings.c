// The options of macro1-sim.

#include "settings.h"

#include "picture/picture.h"
#include "session/duration.h"
#include "system.h"

#include <unistd.h>

// The key of an output's option is OUTPUT plus its M1SimOutput.
enum { FOR = M1_OPTION_LONG, STEPS, UNTIL, HITS, SCRIPT, DEBUG, SIZE, FRAME, OUTPUT };

static const M1Option stop_options[] = {
    {FOR, "for", "TIME", "stop after this machine time, such as 2.5s"},
    {STEPS, "steps", "N", "stop after N instructions"},
    {UNTIL, "until", "ADDR", "stop there, or fail if 10m (or --for) passes"},
    {HITS, "hits", "N", "... on the Nth arrival"},
    {SCRIPT, "script", "FILE", "do what a script says: man macro1-script"},
    {DEBUG, "debug", NULL, "take a script's commands one by one, as typed"},
};

static const M1Option output_options[] = {
    {OUTPUT + M1_SIM_PNG, "png", "FILE", "write a picture of the screen at the end"},
    {OUTPUT + M1_SIM_GIF, "gif", "FILE", "write an animation of the whole run"},
    {SIZE, "size", "N", "pixels along a side (PNG 1024, GIF 512)"},
    {OUTPUT + M1_SIM_WAV, "wav", "FILE", "write the sound of program flags 1 to 4"},
    {OUTPUT + M1_SIM_POINTS, "points", "FILE", "write each point as CSV: time,x,y,intensity"},
    {OUTPUT + M1_SIM_DUMP, "dump", "FILE", "write core at the end"},
    {OUTPUT + M1_SIM_PUNCH, "punch", "FILE", "write the tape that the program punches"},
    {OUTPUT + M1_SIM_TRACE, "trace", "[FILE]", "show each instruction, with the registers"},
    {OUTPUT + M1_SIM_PROFILE, "profile", "[FILE]", "show machine time by routine and by line"},
    {OUTPUT + M1_SIM_COVERAGE, "coverage", "[FILE]", "write which source lines ran, as lcov does"},
    {FRAME, "frame", "ADDR", "show the times between arrivals there"},
    {'q', "quiet", NULL, "leave out the summary"},
};

static void take_option(M1Cli *cli, void *context, int key, const char *value) {
    M1SimSettings *settings = context;
    switch (key) {
    case FOR:
        if (!m1_duration_parse(value, strlen(value), &settings->time)) {
            m1_cli_misuse(cli, "--for takes " M1_DURATION_FORM ", not '%s'", value);
        }
        break;
    case STEPS:
        settings->steps = m1_cli_count(cli, "--steps", value, 0, M1_LARGEST_COUNT);
        break;
    case HITS:
        settings->hits = m1_cli_count(cli, "--hits", value, 1, M1_LARGEST_COUNT);
        break;
    case SIZE:
        settings->size =
            (unsigned)m1_cli_count(cli, "--size", value, M1_PHOSPHOR_SMALLEST, M1_PHOSPHOR_LARGEST);
        break;
    case DEBUG:
        settings->debugs = true;
        break;
    case 'q':
        settings->is_quiet = true;
        break;
    case UNTIL:
        settings->until = value;
        break;
    case SCRIPT:
        settings->script = value;
        break;
    case FRAME:
        settings->frame = value;
        break;
    default:
        settings->outputs[key - OUTPUT] = value ? value : "-";
    }
}

static void check_settings(M1Cli *cli, M1SimSettings *settings) {
    if (settings->hits && !settings->until) {
        m1_cli_misuse(cli, "--hits counts arrivals at the address of --until, which is not given");
    }
    if (settings->script && settings->debugs) {
        m1_cli_misuse(cli, "give either --script or --debug");
    }
    if ((settings->script || settings->debugs) &&
        (settings->until || settings->time != M1_NO_LIMIT || settings->steps != M1_NO_LIMIT)) {
        m1_cli_misuse(cli,
                      "--for, --steps and --until do not go with %s, where 'run' says when to stop",
                      settings->script ? "--script" : "--debug");
    }
    if (settings->script && strcmp(settings->script, "-") == 0 &&
        m1_system_is_terminal(STDIN_FILENO)) {
        settings->script = NULL;
        settings->debugs = true;
    }
    const char *refusal = settings->outputs[M1_SIM_PNG] ? m1_png_refusal() : NULL;
    refusal = !refusal && settings->outputs[M1_SIM_GIF] ? m1_gif_refusal() : refusal;
    if (refusal) {
        m1_cli_fail(cli, "%s", refusal);
    }
}

void m1_sim_read_settings(M1Cli *cli, M1SimSettings *settings, int argc, char **argv) {
    *settings = (M1SimSettings){.time = M1_NO_LIMIT, .steps = M1_NO_LIMIT};
    const M1OptionGroup groups[] = {
        m1_setup_options(&settings->setup),
        {"When to stop", stop_options, M1_COUNT(stop_options), take_option, settings},
        {"Output", output_options, M1_COUNT(output_options), take_option, settings},
        m1_load_options(&settings->load),
        m1_input_options(&settings->load.input),
    };
    const M1Command command = {
        "macro1-sim",
        "[OPTION]... TAPE\n[OPTION]... SOURCE...",
        "Runs a program on a simulated PDP-1, with no window. What it types goes to standard\n"
        "output. Unless told otherwise, it stops at a halt or after 60s of machine time.\n"
        "Addresses and words are octal, or Macro expressions; counts and times are decimal.",
        groups,
        M1_COUNT(groups),
    };
    m1_cli_begin(cli, &command, argc, argv);
    check_settings(cli, settings);
}
