// The debugger's prompt: reading a command from standard input, with editing at a terminal.

#ifndef M1_SIM_PROMPT_H
#define M1_SIM_PROMPT_H

#include "link/program.h"

typedef enum { M1_PROMPT_LINE, M1_PROMPT_CANCELLED, M1_PROMPT_END } M1PromptResult;

// Begins to read commands, and returns whether they come from a terminal. Tab completes the names
// of commands and of the program's symbols.
bool m1_prompt_begin(const M1Program *program);

// Returns whether a line can be edited with the arrows and Tab.
bool m1_prompt_can_edit(void);

// Puts the next line in `line`. The prompt is shown only at a terminal, where Ctrl-C cancels.
M1PromptResult m1_prompt_read(const char *prompt, M1Buffer *line);

#endif
