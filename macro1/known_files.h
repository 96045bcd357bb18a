// The files that a run has read or is to write. They are told apart by device and number, so no
// link or other spelling of a name hides a clash.

#ifndef M1_KNOWN_FILES_H
#define M1_KNOWN_FILES_H

#include "cli.h"
#include "system.h"

typedef enum {
    M1_FILE_UNUSED,
    M1_FILE_INPUT,
    M1_FILE_OUTPUT,
    M1_FILE_TEXT_STREAM, // an output that other text may share, such as /dev/stdout
} M1FileUse;

struct M1KnownFile {
    M1KnownFile *next; // with the same number
    uint64_t device;
    const char *name_in_folder;
    M1FileUse use;
    const char *path; // as the user first named it
    M1Bytes bytes;    // if it has been read for the loader
};

// Returns the record of the file that `status` describes, which is added if it is new. A file that
// does not exist yet has the status of its folder and its name there; any other has the name "".
M1KnownFile *m1_known_file(M1Cli *cli, const M1FileStatus *status, const char *name_in_folder);

// Records a use of the file under the name `path`, or returns how that clashes with an earlier use.
const char *m1_known_file_use(M1Cli *cli, M1KnownFile *file, M1FileUse use, const char *path);

#endif
