// A file's name may be wrong or missing, so its bytes decide what it holds: text, an object tape or
// a source tape. The same answer lets a message say what the file is, when it is not what was
// wanted.

#ifndef M1_TAPE_CONTENT_H
#define M1_TAPE_CONTENT_H

#include "base/buffer.h"

#include <stdbool.h>

typedef enum {
    M1_CONTENT_TEXT,  // also whatever is none of the others
    M1_CONTENT_BLANK, // nothing, white space or blank tape
    M1_CONTENT_UTF16,
    M1_CONTENT_UTF32,
    M1_CONTENT_OBJECT_TAPE,
    M1_CONTENT_SOURCE_TAPE,
    M1_CONTENT_BINARY, // and no tape
} M1Content;

M1Content m1_content_of(M1Bytes bytes);

// Returns whether every frame is sound FIO-DEC. A short tape with no leader may look like text as
// well.
bool m1_content_may_be_source_tape(M1Bytes bytes);

// Returns words to follow "this file is", such as "an object tape".
const char *m1_content_name(M1Content content);

#endif
