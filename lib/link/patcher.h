// The state of one patch while it is laid over a program. patch.c keeps it up to date, and
// patch_checks.c reads it to judge each address.

#ifndef M1_LINK_PATCHER_H
#define M1_LINK_PATCHER_H

#include "link/program.h"

// How the location got to where a patch is storing.
typedef enum {
    M1_ORIGIN_INHERITED, // no origin yet: it is where the last unit ended
    M1_ORIGIN_NUMBERED,
    M1_ORIGIN_NAMED, // by an origin that uses a symbol
} M1PatchOrigin;

typedef struct {
    M1Program *program;
    M1Diagnostics *diags;
    size_t index;
    size_t first_change; // those before it are the earlier patches'
    M1PatchOrigin origin_kind;
    uint32_t origin;        // the address that the last origin gave
    bool origin_is_on_word; // it points at a word to replace, and not at room for new ones
    bool is_at_origin;      // no word has been placed since that origin
    uint32_t reported;      // the kinds of report made about this run of addresses, a bit for each
    uint32_t run_end;       // the address that would continue the run
    uint32_t last_reserve;  // where the statement that last reserved space begins
    uint32_t last_store;    // and the one that last stored a word
    M1_ADDRESS_TABLE(bool) is_table; // the address is free, but seems to lie in a table
} M1Patcher;

// Fills in `is_table`, before anything is placed.
void m1_patcher_find_tables(M1Patcher *p);

// These run before the program is changed. They check a word, constant or variable; reserved space
// that is not free; and the patch's assignments.
void m1_patcher_check_word(M1Patcher *p, uint32_t address, M1Use use, M1Span span);
void m1_patcher_check_reserve(M1Patcher *p, uint32_t address, M1Span span);
void m1_patcher_check_assignments(const M1Patcher *p, const M1Assembly *assembly);

#endif
