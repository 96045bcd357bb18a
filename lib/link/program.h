// A program as every tool takes it: a tape or sources, with any patches laid over it, and all that
// is known about its names and lines.

#ifndef M1_LINK_PROGRAM_H
#define M1_LINK_PROGRAM_H

#include "asm/assembler.h"
#include "tape/object_tape.h"

// The base or a patch: an assembly, or else a tape.
typedef struct {
    const M1File *file; // the first, if there are several
    const M1Assembly *assembly;
    const M1ObjectTape *tape;
} M1Layer;

// What one patch leaves at one address.
typedef struct {
    uint16_t address;
    uint8_t old_use; // an M1Use
    uint8_t new_use;
    M1Word old_word, new_word;
    size_t patch; // its index
    M1Span span;  // the patch's line, or its block
} M1Change;

typedef struct {
    M1Sources *sources;
    M1Assembler *assembler; // for expressions over the program's symbols
    M1Image image;
    M1Symbols symbols;
    M1AddressNames names;
    const M1Event **origins;                 // for each address of the image; see m1_program_origin
    M1_ADDRESS_TABLE(uint32_t) listed_lines; // of a listing: the offset of each word's source line
    M1_ADDRESS_TABLE(const M1Event *) variables; // of the base: the variable that owns each word
    M1Layer base;
    M1Symbols base_symbols; // as they were before any patch
    M1Image base_image;     // likewise
    M1_VECTOR(M1Layer) patches;
    M1_VECTOR(M1Change) changes;             // in the order of the patches
    M1_ADDRESS_TABLE(uint32_t) last_changes; // an index into the changes, plus one
} M1Program;

// Returns a program with no base and no words, for its maker to fill.
M1Program *m1_program_empty(M1Sources *sources);

// A program that is only its base so far.
M1Program *m1_program_new(M1Sources *sources, M1Assembler *assembler, M1Layer base);

// Makes the image, and all that is known about its words, reach `address`.
void m1_program_cover(M1Program *program, uint32_t address);

// Returns the event that made the word at any address, or NULL if no source made one.
static inline const M1Event *m1_program_origin(const M1Program *program, uint32_t address) {
    return m1_image_loads(&program->image, address) ? program->origins[address] : NULL;
}

// Brings `symbols` and `names` up to date with all that has been assembled or imported.
void m1_program_take_symbols(M1Program *program, M1Symbols symbols);

// Returns the title of the base's first source, or the letters on its tape's leader. It may be
// empty.
M1Bytes m1_program_title(const M1Program *program);

// Punches an image of the program under the base's title. The block formats cannot load words where
// their loader lies, so a program with such words is punched in read-in format, with a warning.
void m1_program_punch(M1Buffer *out, const M1Program *program, const M1Image *image,
                      M1PunchOptions options, M1Diagnostics *diags);

static inline const M1Image *m1_layer_image(const M1Layer *layer) {
    return layer->assembly ? &layer->assembly->image : &layer->tape->image;
}

#endif
