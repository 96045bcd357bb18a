// Spelling is the reverse of assembling one word: 710020 becomes `law i 20`, 675007 `sar 3s`, and
// 724007 `dpy-4000`. The disassembler, the diff and the debugger all show words in this way.

#ifndef M1_PDP1_SPELL_H
#define M1_PDP1_SPELL_H

#include "pdp1/symbols.h"

// Appends an expression that assembles to `word` at `address`. The operand of a memory instruction
// lies in the same field, and is named from `names`, which may be NULL. A word with no faithful
// spelling is written in octal, and the result is false.
bool m1_spell_word_at(M1Buffer *out, uint32_t address, M1Word word, const M1AddressNames *names);

// The same for a word in field 0.
static inline bool m1_spell_word(M1Buffer *out, M1Word word, const M1AddressNames *names) {
    return m1_spell_word_at(out, 0, word, names);
}

// Appends all but the low twelve bits of a memory instruction or a `law`, as "lac i ", for a caller
// that has its own name for them. For any other word it appends nothing and returns false.
bool m1_spell_operation(M1Buffer *out, M1Word word);

#endif
