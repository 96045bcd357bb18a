// The page's files. This takes the place of the commands' files.c, so that the code which they
// share reads from memory what it would read from the disk.

#include "glue.h"

#include "base/path.h"
#include "tape/content.h"

void m1_web_name_file(void) {
    M1_PUSH(&m1_web.arena, &m1_web.files) = (M1Input){.name = m1_web_copy_input()};
}

void m1_web_fill_file(void) {
    M1Bytes bytes = {(const uint8_t *)m1_web_copy_input(), m1_web_input_bytes().size};
    m1_web.files.items[m1_web.files.count - 1].bytes = bytes;
}

bool m1_web_is_text(void) {
    M1Content content = m1_content_of(m1_web_input_bytes());
    return content == M1_CONTENT_TEXT || content == M1_CONTENT_BLANK;
}

// Of two files with one name, the later counts.
static M1FileRead read_file(void *context, const char *path) {
    (void)context;
    const char *name = m1_path_tidy(&m1_web.arena, path);
    for (size_t i = m1_web.files.count; i-- > 0;) {
        if (strcmp(m1_web.files.items[i].name, name) == 0) {
            return (M1FileRead){.exists = true, .bytes = m1_web.files.items[i].bytes};
        }
    }
    return (M1FileRead){.trouble = "the page has no such file"};
}

const M1File *m1_web_named_source(void) {
    const uint8_t *content = NULL;
    M1_EACH (M1Input, each, m1_web.files) {
        if (strcmp(each->name, m1_web_input_text()) == 0) {
            content = each->bytes.data;
            break; // A later file of that name is a tape for the reader.
        }
    }
    for (size_t i = 0; i < m1_web.cli.sources.files.count && content; i++) {
        const M1File *file = m1_web.cli.sources.files.items[i];
        if (file->given.data == content && !file->is_tape) {
            return file;
        }
    }
    return NULL;
}

const char *m1_web_name_of(const M1File *source) {
    for (size_t i = 0; i < m1_web.files.count; i++) {
        if (m1_web.files.items[i].bytes.data == source->given.data) {
            return m1_web.files.items[i].name;
        }
    }
    return NULL;
}

static const char *library(void *context) {
    (void)context;
    return M1_PAGE_LIBRARY;
}

M1FileReader m1_file_reader(M1Cli *cli) {
    return (M1FileReader){cli, read_file, library};
}

const char *m1_file_try_read(M1Cli *cli, const char *path, M1Bytes *bytes) {
    M1FileRead found = read_file(cli, path);
    *bytes = found.bytes;
    return found.trouble;
}

M1Input m1_file_input(M1Cli *cli, const char *path, M1InputKind kind) {
    M1Input input = {.name = path, .kind = kind};
    const char *trouble = m1_file_try_read(cli, path, &input.bytes);
    if (trouble) {
        m1_cli_fail(cli, "cannot read '%s': %s", path, trouble);
    }
    return input;
}
