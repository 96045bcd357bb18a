// Where all that a run produces goes: standard output, the output files, the screen's phosphor, and
// the line of progress on a terminal.

#ifndef M1_SIM_CONSOLE_H
#define M1_SIM_CONSOLE_H

#include "files.h"
#include "picture/picture.h"
#include "settings.h"
#include "sound/sound.h"

// An output that is written in large pieces.
typedef struct {
    M1Output *file; // NULL if it is not wanted
    M1Buffer pending;
} M1Spool;

typedef struct {
    M1Gif *gif; // NULL when nothing is being recorded
    M1Output *file;
} M1Recording;

typedef struct {
    M1Cli *cli;
    const M1SimSettings *settings;
    M1Session *session;
    M1Buffer text;     // for standard output
    bool is_mid_line;  // typed text has left a line open there
    bool lends_stdout; // to a file, so that text goes to standard error
    M1Spool spools[M1_SIM_OUTPUTS];
    M1Phosphor *phosphor;
    M1Sound *sound; // NULL unless it is wanted
    uint64_t sample_count;
    M1Recording whole, part; // for --gif, and for a script
    bool on_terminal, shows_progress;
    uint64_t last_flush; // on the host's clock, in milliseconds
} M1Console;

// Makes the session that writes to this console.
M1Session *m1_console_begin(M1Console *console, M1Cli *cli, const M1SimSettings *settings,
                            M1Program *program);

// Creates the outputs that the options name. All inputs must have been read.
void m1_console_open(M1Console *console);

// Brings the terminal up to date, with the cursor at the start of a clean line.
void m1_console_flush(M1Console *console);

// Writes the reports and commits all outputs.
void m1_console_close(M1Console *console);

// The screen (screen.c).

// Keeps the phosphor up to date from now on.
void m1_console_light_screen(M1Console *console);

// Each commits its file: the first at once, and the second when the recording ends.
void m1_console_picture(M1Console *console, M1Output *file);
void m1_console_record(M1Console *console, M1Recording *recording, M1Output *file);
void m1_console_end_recording(M1Console *console, M1Recording *recording);

// Counts the pixels that differ, and writes the screen if that is asked for. Returns NULL, or what
// is wrong.
const char *m1_console_compare(M1Console *console, M1PictureTest *comparison);

// Lights the points on a screen that is kept up to date.
void m1_console_plot(M1Console *console, const M1Plot *points, size_t count);

// Scripts from a file (scripts.c), and the debugger, whose script is typed (debugger.c).

// Reads and checks the script, or makes the debugger's empty one. NULL after an error.
M1Script *m1_sim_prepare_script(M1Console *console);

// Takes commands up to `quit` or the end of input. Returns false if one failed, unless they come
// from a terminal, where the user has seen that.
bool m1_sim_debug(M1Console *console, M1Script *script);

#endif
