// What a machine sees a program do wrong, without stopping for it. The simulator knows nothing of
// names and source lines, so a notice is only a kind and some addresses, for its receiver to word.
// The same notice may come any number of times.

#ifndef M1_SIM_NOTICE_H
#define M1_SIM_NOTICE_H

#include "pdp1/word.h"

typedef enum {
    M1_NOTICE_LOST_CHARACTER, // the typewriter was busy
    M1_NOTICE_LOST_LINE,      // the punch was busy
    M1_NOTICE_LOST_POINT,     // `address` is that of the dpy whose point it was
    M1_NOTICE_LOST_COMMAND,   // an iot took up an interrupted wait, and so gave no command
    M1_NOTICE_ABSENT_DEVICE,
    M1_NOTICE_ONE_CHANNEL, // an iot for the sixteen channels, on a machine with one
    M1_NOTICE_ENDLESS_JUMP,
    // These come only from a machine that has a layout to check. `address` is the word at fault.
    M1_NOTICE_UNSET_READ,
    M1_NOTICE_UNSET_BITS, // a pointer or an xct's word has only had its address part set
    M1_NOTICE_CONSTANT_STORE,
    M1_NOTICE_DATA_EXECUTED,
    M1_NOTICE_OVERRUN, // `word` is the first address of the array
    M1_NOTICE_KINDS,
} M1NoticeKind;

typedef struct {
    M1NoticeKind kind;
    uint32_t place; // of the instruction, or of the xct that led to it
    uint32_t address;
    M1Word word; // the iot, if there is one
} M1Notice;

// Returns the name of a device that some PDP-1s have on this iot's code, or NULL.
const char *m1_notice_device_name(M1Word word);

#endif
