// Line editing and history come from libedit, through its readline interface. Linking with it would
// slow the start of every run, so it is loaded only when someone sits at a terminal. Where it is
// not installed, the terminal's own editing serves.

#include "prompt.h"

#include "script/script.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

// The library's callbacks take no context, and there is only one terminal.
static struct {
    bool is_terminal;
    const M1Program *program;
    char *(*read)(const char *prompt); // NULL without the library
    int (*remember)(const char *line);
} editor;

#ifdef M1_HAVE_DLOPEN

#include <dlfcn.h>
#include <locale.h>

typedef char *Generator(const char *start, int has_begun);
typedef char **Completer(const char *start, int first_column, int end_column);

static char **(*list_matches)(const char *start, Generator *generator);
static bool completes_command;

static const char *candidate(size_t index) {
    const M1Symbols *symbols = &editor.program->symbols;
    if (completes_command) {
        return m1_script_command_name(index);
    }
    return index < symbols->count ? symbols->items[index].name : NULL;
}

static char *next_match(const char *start, int has_begun) {
    static size_t index;
    index = has_begun ? index : 0;
    for (const char *name; (name = candidate(index));) {
        index++;
        if (strncmp(name, start, strlen(start)) == 0) {
            return strdup(name);
        }
    }
    return NULL;
}

// When this finds nothing, the library offers the names of files.
static char **complete(const char *start, int first_column, int end_column) {
    (void)end_column;
    completes_command = first_column == 0;
    return list_matches(start, next_match);
}

// Copies the address of one of the library's functions or variables to `pointer`.
static bool find(void *library, const char *name, void *pointer) {
    void *address = dlsym(library, name);
    memcpy(pointer, (const void *)&address, sizeof address);
    return address;
}

static void load_editor(void) {
    // Its names on Debian, on other kinds of Linux, and on macOS.
    static const char *const names[] = {"libedit.so.2", "libedit.so.0", "libedit.3.dylib"};
    void *library = NULL;
    for (size_t i = 0; !library && i < M1_COUNT(names); i++) {
        library = dlopen(names[i], RTLD_LAZY);
    }
    FILE **output = NULL;
    Completer **completer = NULL;
    const char **word_breaks = NULL;
    if (library && find(library, "rl_outstream", (void *)&output) &&
        find(library, "rl_attempted_completion_function", (void *)&completer) &&
        find(library, "rl_basic_word_break_characters", (void *)&word_breaks) &&
        find(library, "rl_completion_matches", (void *)&list_matches) &&
        find(library, "add_history", (void *)&editor.remember) &&
        find(library, "readline", (void *)&editor.read)) {
        setlocale(LC_CTYPE, ""); // so that it takes the overbar, and any other UTF-8
        *output = stderr;
        *completer = complete;
        *word_breaks = " \t\"[(,+=<>&*";
    }
}

#else

static void load_editor(void) {
}

#endif

bool m1_prompt_begin(const M1Program *program) {
    editor.program = program;
    editor.is_terminal = isatty(STDIN_FILENO);
    if (editor.is_terminal && isatty(STDERR_FILENO)) {
        load_editor();
    }
    return editor.is_terminal;
}

bool m1_prompt_can_edit(void) {
    return editor.read;
}

// Returns the line, which is to be freed, or NULL.
static char *read_line(const char *prompt, size_t *length) {
    char *text = NULL;
    if (editor.read) {
        text = editor.read(prompt);
        *length = text ? strlen(text) : 0;
        if (*length) {
            editor.remember(text);
        }
        return text;
    }
    fputs(editor.is_terminal ? prompt : "", stderr);
    size_t room = 0;
    ssize_t got = getline(&text, &room, stdin);
    *length = (size_t)got;
    if (got < 0) {
        clearerr(stdin);
        free(text);
    }
    return got < 0 ? NULL : text;
}

static volatile sig_atomic_t is_cancelled;

static void note_cancel(int number) {
    is_cancelled = number;
}

M1PromptResult m1_prompt_read(const char *prompt, M1Buffer *line) {
    // The read is not restarted after the signal, so it ends as if the input had.
    struct sigaction action = {.sa_handler = note_cancel};
    is_cancelled = 0;
    if (editor.is_terminal) {
        sigaction(SIGINT, &action, NULL);
    }
    size_t length = 0;
    char *text = read_line(prompt, &length);
    if (!text) {
        fputs(editor.is_terminal ? "\n" : "", stderr);
        return is_cancelled ? M1_PROMPT_CANCELLED : M1_PROMPT_END;
    }
    line->count = 0;
    m1_buffer_append(line, text, length);
    free(text);
    return M1_PROMPT_LINE;
}
