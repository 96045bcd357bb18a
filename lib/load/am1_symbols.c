// am1 writes its symbols as text: the name of the source on the first line, and then an address of
// six octal digits and a name on each line.
//
//     pong.am1
//     010200 ball
//
// As Macro such lines would define nothing, so no source of symbols is mistaken for a table.

#include "load/am1_symbols.h"

#include "base/path.h"
#include "base/text.h"

#include <stdlib.h>

enum { ADDRESS_DIGITS = 6 };

bool m1_am1_symbols_read(M1Arena *arena, const M1File *file, M1Symbols *symbols) {
    const char *line = strchr(file->text, '\n');
    while (line && *(line += strspn(line, " \t\n"))) {
        if (strspn(line, "01234567") != ADDRESS_DIGITS || line[ADDRESS_DIGITS] != ' ') {
            return false;
        }
        const char *name = line + ADDRESS_DIGITS + 1;
        size_t length = m1_text_name_length(name);
        if (!length || name[length + strspn(name + length, " \t")] != '\n') {
            return false;
        }
        M1_PUSH(arena, symbols) =
            (M1Symbol){.name = m1_arena_string(arena, name, length),
                       .value = (M1Word)strtoul(line, NULL, 8),
                       .kind = M1_SYMBOL_TAG,
                       .span = m1_source_span(file, (size_t)(name - file->text), length)};
        line = name + length;
    }
    return symbols->count || m1_path_has_extension(file->name, ".sym");
}
