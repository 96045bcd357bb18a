// hold FILE share|lock COMMAND: keeps a file open while a command runs, and returns its status.
// With "share" others may replace the file meanwhile. With "lock" they may not, which is how fopen
// opens a file, and so how SIMH holds a tape.

#include <stdlib.h>
#include <string.h>
#include <windows.h>

int main(int argc, char **argv) {
    if (argc != 4) {
        return 9;
    }
    DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE;
    sharing |= strcmp(argv[2], "share") == 0 ? FILE_SHARE_DELETE : 0;
    HANDLE file = CreateFileA(argv[1], GENERIC_READ, sharing, NULL, OPEN_EXISTING, 0, NULL);
    return file == INVALID_HANDLE_VALUE ? 9 : system(argv[3]);
}
