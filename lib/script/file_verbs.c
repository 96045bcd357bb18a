// The verbs that name files: tapes in, and tapes, core and pictures out. Inputs are read and
// outputs created as the script is checked, so that a wrong name is told before anything runs.

#include "script/command.h"

#include "session/describe.h"
#include "session/explain.h"

enum { MOST_SAVED = 200 }; // each is open from the check on

M1SavedFile *m1_script_find_saved(const M1Script *script, const char *path) {
    for (size_t i = script->saved.count; i--;) {
        if (strcmp(script->saved.items[i]->path, path) == 0) {
            return script->saved.items[i];
        }
    }
    return NULL;
}

static void read_mount(M1Script *script, M1Line *line, M1ScriptCommand *command) {
    M1Line before = *line;
    M1LineToken word = m1_line_take_raw(line);
    bool has_kind = word.kind == M1_TOKEN_WORD && line->next.kind != M1_TOKEN_END;
    bool is_alone = word.length == before.next.length && !has_kind;
    *line = line->has_failed ? *line : before;
    if (is_alone && m1_line_takes(line, "punch")) {
        script->session->keeps_punched = command->is_on = true;
        return;
    }
    int kind = has_kind ? m1_line_choose(line, "tape|text", true) + 1 : M1_MOUNT_BY_NAME;
    M1Span span;
    const char *path = m1_script_read_path(script, line, &span);
    command->file = m1_script_find_saved(script, path);
    if (line->has_failed || (command->file && command->file->kind == M1_SAVE_TAPE)) {
        return;
    }
    const char *trouble = command->file ? "this script writes it, and not as a tape"
                                        : script->files.read(script->files.context, path,
                                                             (M1MountKind)kind, &command->bytes);
    if (trouble) {
        m1_line_fail(line, span, "cannot mount '%s': %s", path, trouble);
    }
}

// Tears off what has been punched.
static M1Bytes tear(M1Session *session) {
    M1Bytes frames = m1_buffer_bytes(&session->punched);
    session->punched = (M1Buffer){.arena = session->punched.arena};
    return frames;
}

static void obey_mount(M1Script *script, M1ScriptCommand *command) {
    M1Session *session = script->session;
    m1_machine_mount(&session->machine, command->is_on  ? tear(session)
                                        : command->file ? command->file->frames
                                                        : command->bytes);
}

static void obey_read_in(M1Script *script, M1ScriptCommand *command) {
    script->is_halted = false;
    if (!m1_session_read_in(script->session)) {
        m1_explain_fault(script->session, command->span);
        script->scope.has_failed = true;
    }
}

static void read_output(M1Script *script, M1Line *line, M1ScriptCommand *command, M1SaveKind kind) {
    M1Span span;
    M1SavedFile *file = command->file = M1_NEW(script->text.arena, M1SavedFile, 1);
    *file = (M1SavedFile){.path = m1_script_read_path(script, line, &span), .kind = kind};
    if (line->has_failed || line->next.kind) {
        return;
    }
    const char *trouble = NULL;
    if (m1_script_is_open(script)) {
        trouble = "each round of the loop would replace it";
    } else if (!script->is_interactive && m1_script_find_saved(script, file->path)) {
        trouble = "an earlier line writes it too";
    } else if (!script->is_interactive && script->saved.count == MOST_SAVED) {
        trouble = "a script may write 200 files at most";
    } else {
        trouble = script->files.create(script->files.context, file->path, kind, &file->handle);
    }
    if (trouble) {
        m1_line_fail(line, span, "cannot write '%s': %s", file->path, trouble);
    } else {
        M1_PUSH(script->text.arena, &script->saved) = file;
    }
}

static void read_save(M1Script *script, M1Line *line, M1ScriptCommand *command) {
    bool is_tape = m1_line_choose(line, "punch|core", true) == 0;
    read_output(script, line, command, is_tape ? M1_SAVE_TAPE : M1_SAVE_CORE);
    script->session->keeps_punched |= is_tape;
}

static void read_picture(M1Script *script, M1Line *line, M1ScriptCommand *command) {
    read_output(script, line, command, M1_SAVE_PICTURE);
}

static void read_record(M1Script *script, M1Line *line, M1ScriptCommand *command) {
    if (!m1_line_takes(line, "off")) {
        read_output(script, line, command, M1_SAVE_RECORDING);
    }
}

static void obey_output(M1Script *script, M1ScriptCommand *command) {
    M1SavedFile *file = command->file;
    M1Bytes bytes = {0};
    if (file && file->kind == M1_SAVE_TAPE) {
        bytes = file->frames = tear(script->session);
    } else if (file && file->kind == M1_SAVE_CORE) {
        m1_describe_core(&script->text, &script->session->machine);
        bytes = m1_buffer_bytes(&script->text);
    }
    script->files.save(script->files.context, file ? file->handle : NULL,
                       file ? file->kind : M1_SAVE_RECORDING, bytes);
}

static const M1Verb verbs[] = {
    {"mount", read_mount, obey_mount, "[tape|text] FILE\npunch",
     "put a tape in the reader\nmove the punched tape to the reader"},
    {"read-in", NULL, obey_read_in, "", "load the tape that is in the reader"},
    {"save", read_save, obey_output, "punch|core FILE", "write the punched tape, or core"},
    {"picture", read_picture, obey_output, "FILE", "write the screen as a PNG"},
    {"record", read_record, obey_output, "FILE|off", "begin or end a GIF"},
};

const M1Verbs m1_file_verbs = {verbs, M1_COUNT(verbs)};
