// The functions of system.h for Windows 10 and later.
//
// Names need no converting: make/windows.manifest tells Windows that all our strings are UTF-8.
// Files are opened and examined with Windows' own calls, since the C library's stat gives every
// file the number 0, and its open forbids removing a file while it is open.

#include "system.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

enum { LONGEST_PATH = 4096, REPLACE_ATTEMPTS = 10, PAUSE_MILLISECONDS = 50 };

// Sets errno after one of Windows' calls has failed, and returns false.
static bool fail(void) {
    static const struct {
        DWORD error;
        int number;
    } errors[] = {
        {ERROR_FILE_NOT_FOUND, ENOENT}, {ERROR_PATH_NOT_FOUND, ENOENT},
        {ERROR_INVALID_DRIVE, ENOENT},  {ERROR_BAD_NETPATH, ENOENT},
        {ERROR_INVALID_NAME, EINVAL},   {ERROR_FILENAME_EXCED_RANGE, ENAMETOOLONG},
        {ERROR_FILE_EXISTS, EEXIST},    {ERROR_ALREADY_EXISTS, EEXIST},
        {ERROR_ACCESS_DENIED, EACCES},  {ERROR_SHARING_VIOLATION, EACCES},
        {ERROR_WRITE_PROTECT, EROFS},   {ERROR_DISK_FULL, ENOSPC},
    };
    errno = EIO;
    for (size_t i = 0; i < M1_COUNT(errors); i++) {
        errno = errors[i].error == GetLastError() ? errors[i].number : errno;
    }
    return false;
}

static HANDLE handle_of(int descriptor) {
    return (HANDLE)_get_osfhandle(descriptor); // NOLINT(performance-no-int-to-ptr)
}

// Git says /dev/null on Windows too.
static HANDLE open_handle(const char *path, DWORD access, DWORD disposition) {
    return CreateFileA(strcmp(path, "/dev/null") == 0 ? "NUL" : path, access,
                       FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL, disposition,
                       FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

// Only a file on a disk has a number. For anything else the handle has to serve.
static bool describe(HANDLE file, M1FileStatus *status) {
    if (file == INVALID_HANDLE_VALUE) {
        return fail();
    }
    DWORD type = GetFileType(file);
    if (type != FILE_TYPE_DISK) {
        *status = (M1FileStatus){.kind = type == FILE_TYPE_CHAR ? M1_DEVICE : M1_PIPE,
                                 .number = (uintptr_t)file};
        return true;
    }
    BY_HANDLE_FILE_INFORMATION facts;
    if (!GetFileInformationByHandle(file, &facts)) {
        return fail();
    }
    *status = (M1FileStatus){
        .kind = facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? M1_FOLDER : M1_ORDINARY_FILE,
        .device = facts.dwVolumeSerialNumber,
        .number = (uint64_t)facts.nFileIndexHigh << 32 | facts.nFileIndexLow,
        .size = (size_t)((uint64_t)facts.nFileSizeHigh << 32 | facts.nFileSizeLow),
    };
    return true;
}

bool m1_system_status(const char *path, M1FileStatus *status) {
    HANDLE file = open_handle(path, 0, OPEN_EXISTING);
    bool is_found = describe(file, status);
    CloseHandle(file);
    return is_found;
}

// A standard stream may be a file that cannot be examined, as under Wine. It is then as a pipe.
bool m1_system_status_of(int descriptor, M1FileStatus *status) {
    HANDLE file = handle_of(descriptor);
    *status = (M1FileStatus){.kind = M1_PIPE, .number = (uintptr_t)file};
    return describe(file, status) || (descriptor <= 2 && file != INVALID_HANDLE_VALUE);
}

// The C library keeps 0, 1 and 2 for the standard streams, even if they are missing.
int m1_system_open(const char *path, int flags) {
    HANDLE file = open_handle(path, flags & O_WRONLY ? GENERIC_WRITE : GENERIC_READ,
                              flags & O_EXCL ? CREATE_NEW : OPEN_EXISTING);
    M1FileStatus status = {0};
    bool is_open = describe(file, &status);
    if (is_open && status.kind != M1_FOLDER) {
        return _open_osfhandle((intptr_t)file, O_BINARY | O_NOINHERIT);
    }
    errno = is_open ? EISDIR : errno;
    CloseHandle(file);
    return -1;
}

int m1_system_open_at_once(const char *path) {
    return m1_system_open(path, O_RDONLY);
}

// A new file gets the permissions of its folder.
void m1_system_permit(int descriptor, const M1FileStatus *like) {
    (void)descriptor, (void)like;
}

// Replaces a file that is open, if those who have it open allow that, as our programs do. Wine's
// ReplaceFile needs a folder in the name, and leaves a stray file if it is not allowed.
static bool replace_open_file(const char *temporary, const char *target) {
    char whole[LONGEST_PATH] = "";
    GetFullPathNameA(target, sizeof whole, whole, NULL);
    HANDLE trial = open_handle(whole, DELETE, OPEN_EXISTING);
    return trial != INVALID_HANDLE_VALUE && CloseHandle(trial) &&
           ReplaceFileA(whole, temporary, NULL, REPLACEFILE_IGNORE_MERGE_ERRORS, NULL, NULL);
}

// Moving fails while any program has the target open. A virus scanner holds a file only for a
// moment, so it is worth trying again.
const char *m1_system_replace(const char *temporary, const char *target, bool is_disposable) {
    (void)is_disposable;
    for (int attempt = 0; attempt < REPLACE_ATTEMPTS; attempt++) {
        if (MoveFileExA(temporary, target, MOVEFILE_REPLACE_EXISTING)) {
            return NULL;
        }
        fail();
        if (errno != EACCES) {
            return strerror(errno);
        }
        if (replace_open_file(temporary, target)) {
            return NULL;
        }
        Sleep(PAUSE_MILLISECONDS);
    }
    return "another program has it open; close it there, and try again";
}

bool m1_system_make_folder(const char *path) {
    return CreateDirectoryA(path, NULL) || fail();
}

// Returns NULL unless the length is that of a path which one of Windows' calls has found.
static const char *keep_path(M1Arena *arena, const char *path, DWORD length) {
    return length && length < LONGEST_PATH ? m1_arena_string(arena, path, length) : NULL;
}

const char *m1_system_resolve(M1Arena *arena, const char *path, int *descriptor) {
    *descriptor = strcmp(path, "/dev/stdout") == 0 ? 1 : strcmp(path, "/dev/stderr") == 0 ? 2 : -1;
    DWORD attributes = GetFileAttributesA(path);
    if (attributes == INVALID_FILE_ATTRIBUTES || !(attributes & FILE_ATTRIBUTE_REPARSE_POINT)) {
        return path;
    }
    char final[LONGEST_PATH];
    HANDLE file = open_handle(path, 0, OPEN_EXISTING);
    const char *target =
        keep_path(arena, final, GetFinalPathNameByHandleA(file, final, sizeof final, 0));
    CloseHandle(file);
    return target ? target : path;
}

const char *m1_system_absolute(M1Arena *arena, const char *path) {
    char full[LONGEST_PATH];
    return keep_path(arena, full, GetFullPathNameA(path, sizeof full, full, NULL));
}

bool m1_system_is_same_name(const char *name, const char *other) {
    WCHAR wide[2][MAX_PATH];
    return MultiByteToWideChar(CP_ACP, 0, name, -1, wide[0], MAX_PATH) &&
           MultiByteToWideChar(CP_ACP, 0, other, -1, wide[1], MAX_PATH) &&
           CompareStringOrdinal(wide[0], -1, wide[1], -1, TRUE) == CSTR_EQUAL;
}

const char *m1_system_program_path(M1Arena *arena) {
    char path[LONGEST_PATH];
    return keep_path(arena, path, GetModuleFileNameA(NULL, path, sizeof path));
}

const char *m1_system_cache_folder(M1Arena *arena) {
    (void)arena;
    return getenv("LOCALAPPDATA");
}

bool m1_system_is_writable_stream(int descriptor) {
    return GetFileType(handle_of(descriptor)) != FILE_TYPE_UNKNOWN;
}

// To isatty, NUL is a terminal too.
bool m1_system_is_terminal(int descriptor) {
    DWORD mode = 0;
    return GetConsoleMode(handle_of(descriptor), &mode);
}

static void (*volatile clean_up_at_end)(void);
static volatile bool catches_interrupt, interrupt_ends_reading, is_interrupted;
static UINT earlier_code_page;

static void end(void) {
    if (clean_up_at_end) {
        clean_up_at_end();
    }
    SetConsoleOutputCP(earlier_code_page);
}

// Windows calls this on a thread of its own, and ends the program if it returns false.
static BOOL WINAPI take_console_event(DWORD event) {
    is_interrupted = event == CTRL_C_EVENT && catches_interrupt;
    if (!is_interrupted) {
        end();
    }
    return is_interrupted;
}

// This runs before main. It makes a console show UTF-8 and obey the codes for colour, and stops the
// C library from changing the ends of lines. Typed input stays text, so that Ctrl-Z ends it.
__attribute__((constructor)) static void begin(void) {
    for (int descriptor = 0; descriptor <= 2; descriptor++) {
        DWORD mode = 0;
        bool is_console = GetConsoleMode(handle_of(descriptor), &mode);
        _setmode(descriptor, is_console && descriptor == 0 ? O_TEXT : O_BINARY);
        if (is_console && descriptor != 0) {
            SetConsoleMode(handle_of(descriptor), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
        }
    }
    setvbuf(stderr, NULL, _IONBF, 0);
    earlier_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    SetConsoleCtrlHandler(take_console_event, TRUE);
    atexit(end);
}

void m1_system_at_end(void (*clean_up)(void)) {
    clean_up_at_end = clean_up;
}

void m1_system_catch_interrupt(bool ends_reading) {
    is_interrupted = false;
    interrupt_ends_reading = ends_reading;
    catches_interrupt = true;
}

// Ctrl-C always ends a read of the console, and does so before the other thread hears of it.
bool m1_system_is_interrupted(void) {
    if (interrupt_ends_reading) {
        Sleep(PAUSE_MILLISECONDS);
    }
    return is_interrupted;
}

uint64_t m1_system_milliseconds(void) {
    return GetTickCount64();
}

// The desktop's library is loaded only here, since it would slow the start of every run. The file
// is opened as a page whatever its extension is.
const char *m1_system_browse(M1Arena *arena, const char *browser, const char *path) {
    typedef BOOL WINAPI Execute(SHELLEXECUTEINFOA *);
    HMODULE shell = LoadLibraryExA("shell32.dll", NULL, LOAD_LIBRARY_SEARCH_SYSTEM32);
    Execute *execute = (Execute *)(void (*)(void))GetProcAddress(shell, "ShellExecuteExA");
    const char *page = m1_system_absolute(arena, path);
    SHELLEXECUTEINFOA request = {
        .cbSize = sizeof request,
        .fMask = SEE_MASK_NOASYNC | SEE_MASK_FLAG_NO_UI | (browser ? 0 : SEE_MASK_CLASSNAME),
        .lpFile = browser ? browser : page,
        .lpParameters = browser && page ? m1_buffer_format(arena, "\"%s\"", page) : NULL,
        .lpClass = ".html",
        .nShow = SW_SHOWNORMAL,
    };
    return execute && page && execute(&request)
               ? NULL
               : m1_buffer_format(arena, "%s did not open it", browser ? browser : "Windows");
}
