// Describing the machine to its user: addresses by name, instructions with their source lines, and
// why a run ended. Traces, the debugger and messages all use these, and so read alike.

#ifndef M1_SESSION_DESCRIBE_H
#define M1_SESSION_DESCRIBE_H

#include "session/session.h"

// Returns the place of the word at an address in the source proper, outside any macro; or nowhere.
M1Span m1_describe_span(const M1Program *program, uint32_t address);

// The same; but storage has no word in the source, so for that it is where its name is defined.
M1Span m1_describe_home(const M1Program *program, uint32_t address);

// Appends "a4+2 (1234)", or "1234" where no symbol is near.
void m1_describe_address(M1Buffer *out, const M1Program *program, uint32_t address);

// Appends the instruction that is now at an address. One that uses a constant shows its value.
void m1_describe_instruction(M1Buffer *out, const M1Session *session, uint32_t address);

// These return the same as strings, for messages. The second gives "'lac x' at a4+2 (1234)".
const char *m1_describe_place(const M1Session *session, uint32_t address);
const char *m1_describe_order(const M1Session *session, uint32_t address);

// Each appends one line: address, name, word, instruction and source line; and the same for the
// next instruction, with the time and the registers.
void m1_describe_word(M1Buffer *out, M1Session *session, uint32_t address);
void m1_describe_state(M1Buffer *out, M1Session *session);

// Appends such a line for each word of a range, with numbers in place of instructions for data.
void m1_describe_words(M1Buffer *out, M1Session *session, uint32_t first, uint32_t last);

// Appends the beginning of such a line: the address and its name, up to the column of the word.
void m1_describe_label(M1Buffer *out, const M1Program *program, uint32_t address);

// Returns the address by which a routine is known, given that of its first instruction.
uint32_t m1_describe_routine(const M1Program *program, uint32_t entry);

// Appends a clause that names the last few jumps, the latest last, or says that there were none.
void m1_describe_jumps(M1Buffer *out, const M1Session *session);

// Appends why and where a run ended, as "halted at a4+2 (1234)".
void m1_describe_end(M1Buffer *out, const M1Session *session, M1RunEnd end);

// Appends a line "AAAA WWWWWW" for each word of field 0, and of all up to the last that is in use.
void m1_describe_core(M1Buffer *out, const M1Machine *machine);

// Adds spaces up to a column of the line that began at `start`, and at least one.
void m1_describe_tab(M1Buffer *out, size_t start, size_t column);

#endif
