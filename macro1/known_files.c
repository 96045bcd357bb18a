// The table of known files. A program may include thousands, so it is a hash table.

#include "known_files.h"

M1KnownFile *m1_known_file(M1Cli *cli, const M1FileStatus *status, const char *name_in_folder) {
    uint32_t *number = m1_map_at(&cli->file_numbers, &cli->arena, status->number);
    if (!*number) {
        M1_PUSH(&cli->arena, &cli->known_files) = NULL;
        *number = (uint32_t)cli->known_files.count;
    }
    M1KnownFile **first = &cli->known_files.items[*number - 1];
    for (M1KnownFile *file = *first; file; file = file->next) {
        if (file->device == status->device &&
            m1_system_is_same_name(file->name_in_folder, name_in_folder)) {
            return file;
        }
    }
    M1KnownFile *file = M1_NEW(&cli->arena, M1KnownFile, 1);
    *file =
        (M1KnownFile){.next = *first, .device = status->device, .name_in_folder = name_in_folder};
    return *first = file;
}

const char *m1_known_file_use(M1Cli *cli, M1KnownFile *file, M1FileUse use, const char *path) {
    if (file->use == M1_FILE_UNUSED) {
        file->use = use;
        file->path = path;
        return NULL;
    }
    if (file->use == use && use != M1_FILE_OUTPUT) {
        return NULL;
    }
    if (file->use != M1_FILE_INPUT && use != M1_FILE_INPUT) {
        return "two outputs would both be written there";
    }
    return m1_buffer_format(
        &cli->arena, "writing '%s' would overwrite the input '%s'; name another output",
        use == M1_FILE_INPUT ? file->path : path, use == M1_FILE_INPUT ? path : file->path);
}
