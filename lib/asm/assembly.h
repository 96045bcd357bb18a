// What the assembler makes: an ordered list of events, the image that they load, and the symbols.
// The tape, the listings, the linker and the simulator's line table all read this and nothing else.

#ifndef M1_ASM_ASSEMBLY_H
#define M1_ASM_ASSEMBLY_H

#include "asm/place.h"
#include "base/diag.h"
#include "pdp1/image.h"
#include "pdp1/symbols.h"

typedef enum {
    M1_EVENT_TITLE,      // a source tape begins; the span is its title, which may be empty
    M1_EVENT_WORD,       // `value` is stored at `address`
    M1_EVENT_CONSTANT,   // the same, by `constants`; `subject` is the first use, as "(5"
    M1_EVENT_VARIABLE,   // `value` words at `address`, by `variables`; `subject` is the name
    M1_EVENT_RESERVE,    // `value` words at `address` are passed over
    M1_EVENT_ORIGIN,     // the location becomes `address`; `subject` is the expression
    M1_EVENT_ASSIGNMENT, // the name in `subject` takes `value`
    M1_EVENT_START,      // a source tape ends; if `has_address`, `value` is that address
} M1EventKind;

typedef struct {
    uint8_t kind; // an M1EventKind
    bool has_address : 1;
    bool is_named : 1;       // of an origin: its expression uses a symbol
    bool is_instruction : 1; // of a word: it was written with the name of one
    bool names_step : 1;     // that was mus or dis
    bool names_hardware : 1; // that was mul or div
    uint16_t address;
    M1Word value;
    // The place in the `value` of a word, a constant or a start. If that is a constant, the second
    // is the place in the innermost constant as written here: `(tab` and `(105` may share a word.
    M1PlaceSum place, constant_place;
    M1Span span; // the statement; in a macro, that of the body
    M1Span subject;
    const M1Frame *frame; // the innermost call, or NULL
} M1Event;

// A use of a symbol or macro, for the cross-reference.
typedef struct {
    const char *name; // one pointer for one name
    M1Span span;
    bool defines;
} M1Reference;

typedef enum {
    M1_MENTION_SYMBOL,
    M1_MENTION_OF_ONE_CALL, // A local name in a macro's body.
    M1_MENTION_DUMMY,
    M1_MENTION_MACRO,
    M1_MENTION_UNDEFINED,
    M1_MENTION_INSTRUCTION, // Any permanent symbol.
    M1_MENTION_PSEUDO,
    M1_MENTION_CONSTANT, // This is no name. Its span is `(5`, and its value is the address.
} M1MentionKind;

// A name where it is written, and what it stood for when the walk came to it. See mentions.h.
typedef struct {
    uint8_t kind; // An M1MentionKind.
    bool defines, has_value;
    M1Word value;
    M1Span span;
    uint64_t subject; // The same for all mentions of one thing; 0 for a keyword or a constant.
    const char *name; // In full, where the text has a local name or an abbreviation.
} M1Mention;

// Where a macro is defined.
typedef struct {
    const char *name;
    uint64_t subject;
    M1Span name_span;
    M1Span header; // The name and the dummies.
    M1Span whole;
} M1MacroOutline;

// One #include that was obeyed, and the events that came from its file.
typedef struct {
    M1Span directive;
    const M1File *file;
    uint32_t first_event, end_event;
    uint32_t depth; // An #include in one of the unit's own files has 1.
} M1Inclusion;

typedef struct {
    M1Sources *sources;
    const M1File *const *files;
    size_t file_count;
    M1_VECTOR(M1Event) events;
    M1_VECTOR(M1Inclusion) inclusions; // in the order in which they began
    M1_VECTOR(M1Reference) references; // only if the options ask for them
    M1_VECTOR(M1Mention) mentions;     // likewise, and so are the next two
    M1_VECTOR(M1MacroOutline) macros;
    M1_VECTOR(M1Span) skipped; // the branches that conditions outside macros did not choose
    M1Image image;             // it starts at the last address that a `start` gave, if any did
    M1Symbols symbols;         // all that are now defined, but for the permanent ones
    bool no_loader;            // `noinput`
    bool is_cut_short; // by a limit or an unclosed definition or text, so that a listing would be
                       // of no use
} M1Assembly;

typedef M1_VECTOR(const M1Assembly *) M1Assemblies;

static inline bool m1_event_stores(const M1Event *event) {
    return event->kind == M1_EVENT_WORD || event->kind == M1_EVENT_CONSTANT;
}

#endif
