// The C side of the player's page. The page is one more command: it has arguments and files, reads
// them with the code that macro1-sim uses, and runs a session. These functions are what the
// WebAssembly module exports, and src/core/ is their only caller.
//
// Only numbers can cross to the page. So a function that needs text or bytes takes them from the
// input, which the page fills first, and one that gives them leaves them in the reply. An instance
// of the module holds one program, so the state is global.

#ifndef M1_WEB_GLUE_H
#define M1_WEB_GLUE_H

#include "json.h"
#include "page.h"
#include "query/query.h"
#include "session/lines.h"

#pragma GCC visibility push(default) // these are exported

// Input and reply: exchange.c

char *m1_web_input(size_t size);
const char *m1_web_reply_data(void);
size_t m1_web_reply_size(void);

// Files: files.c

void m1_web_name_file(void); // begins a file, whose name is the input
void m1_web_fill_file(void); // gives it the input as its content
bool m1_web_is_text(void);

// Loading, and what the load made: build.c

void m1_web_clear(void); // forgets the arguments, the files and the program
void m1_web_add_argument(void);
void m1_web_load(void); // replies with a Build (replies.ts)
void m1_web_tape(void);
void m1_web_listing(void);

// What the editor asks about the file that the input names: editor.c

void m1_web_colours(void);
void m1_web_words(void);
void m1_web_source(void); // replies with text for a tape, or with nothing
void m1_web_breakpoints(void);
int m1_web_set_breakpoint(uint32_t line, bool is_on); // returns the line that was taken, or -1

// What it asks about the name at a place in that file. Each replies with JSON: names.c

void m1_web_hover(uint32_t line, uint32_t column);
void m1_web_definition(uint32_t line, uint32_t column);
void m1_web_completions(uint32_t line, uint32_t column);

// The machine: machine.c

void m1_web_command(void);
void m1_web_play(void);
bool m1_web_run(double microseconds); // returns false if the command is over and moved nothing
void m1_web_state(void);              // replies with a MachineState (replies.ts)
void m1_web_set_boxes(M1Word bits);
void m1_web_set_switches(uint8_t sense, M1Word test_word);
void m1_web_set_pen(bool is_down, int16_t x, int16_t y);
void m1_web_type(void);
void m1_web_mount(void);
void m1_web_punched(void);

// The screens and the sound: screens.c and sound.c

void m1_web_set_screens(unsigned count);
const uint32_t *m1_web_paint(unsigned screen, unsigned size); // returns RGBA
void m1_web_listen(bool is_on);
void m1_web_samples(void);

#pragma GCC visibility pop

// The rest is shared among those files.

typedef struct {
    M1Arena arena; // for the arguments and the files, which come before the command begins
    M1Cli cli;
    M1Strings arguments;
    M1_VECTOR(M1Input) files;
    M1PageSettings settings;
    const M1Request *request;
    M1Query query;
    M1Session *session; // NULL unless the program could be loaded
    M1Lines lines;      // gathered when a breakpoint first needs them
} M1Web;

extern M1Web m1_web;

// The input, with a NUL after it. It is good until the next call from the page.
M1Bytes m1_web_input_bytes(void);
const char *m1_web_input_text(void);
const char *m1_web_copy_input(void);

// Empties the reply, and returns it.
M1Buffer *m1_web_begin_reply(void);

// Appends `before`, and then a Range (replies.ts) or null.
void m1_web_write_range(M1Buffer *out, const char *before, M1Range range);

// Appends a Remark (replies.ts) without its closing brace.
void m1_web_begin_remark(M1Buffer *out, M1Message message);

// Appends the diagnostics as the commands print them, and forgets them.
void m1_web_take_messages(M1Buffer *out);

// Returns the source that the page knows by the name in the input, or NULL if it was not read.
const M1File *m1_web_named_source(void);

// Returns the page's name for a source, however an #include spelt its path; or NULL.
const char *m1_web_name_of(const M1File *source);

// Puts a program on a machine. Any fault is left in the diagnostics.
void m1_web_begin_machine(M1Program *program, M1Bytes tape);

void m1_web_begin_screens(void);
void m1_web_begin_sound(void);

// Returns how many screens are shown. The second function may change that, between two runs.
unsigned m1_web_screens(void);
void m1_web_settle_screens(void);

// These take the machine's output, as an M1Host's functions.
void m1_web_plot(void *context, const M1Plot *points, size_t count);
void m1_web_hear(void *context, const M1FlagChange *changes, size_t count);

#endif
