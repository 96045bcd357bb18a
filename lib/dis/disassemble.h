// A core image as Macro source that assembles to that image.

#ifndef M1_DIS_DISASSEMBLE_H
#define M1_DIS_DISASSEMBLE_H

#include "pdp1/image.h"
#include "pdp1/symbols.h"

// The zero value is the default.
typedef struct {
    const M1AddressNames *names; // the program's own, or NULL
    bool short_names_only;       // of three characters, as DEC's MACRO needs
    bool no_addresses;           // leave out the comment that gives each address and word
} M1DisassemblyOptions;

void m1_disassemble(M1Buffer *out, const M1Image *image, const M1DisassemblyOptions *options);

#endif
