// Line editing and history come from libedit, through its readline interface. Linking with it would
// slow the start of every run, so it is loaded only when someone sits at a terminal. Where it is
// not installed, the terminal's own editing serves.

#include "prompt.h"

#include "script/script.h"
#include "system.h"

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
    editor.is_terminal = m1_system_is_terminal(STDIN_FILENO);
    if (editor.is_terminal && m1_system_is_terminal(STDERR_FILENO)) {
        load_editor();
    }
    return editor.is_terminal;
}

bool m1_prompt_can_edit(void) {
    return editor.read;
}

// Returns false at the end of the input, or after Ctrl-C.
static bool read_line(const char *prompt, M1Buffer *line) {
    line->count = 0;
    if (editor.read) {
        char *text = editor.read(prompt);
        if (!text) {
            return false;
        }
        if (*text) {
            editor.remember(text);
        }
        m1_buffer_text(line, text);
        free(text);
        return true;
    }
    fputs(editor.is_terminal ? prompt : "", stderr);
    for (int byte = 0; byte != '\n' && (byte = getchar()) != EOF;) {
        m1_buffer_char(line, byte);
    }
    if (!line->count) {
        clearerr(stdin);
    }
    return line->count;
}

M1PromptResult m1_prompt_read(const char *prompt, M1Buffer *line) {
    if (editor.is_terminal) {
        m1_system_catch_interrupt(true);
    }
    if (read_line(prompt, line)) {
        return M1_PROMPT_LINE;
    }
    fputs(editor.is_terminal ? "\n" : "", stderr);
    return m1_system_is_interrupted() ? M1_PROMPT_CANCELLED : M1_PROMPT_END;
}
