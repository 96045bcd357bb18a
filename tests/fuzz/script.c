// Any bytes as a script for a small program, which is checked and then followed for a short while:
// as a file, or if the size is odd as the debugger would.

#include "script/script.h"
#include "base/render.h"
#include "link/program.h"
#include "session/timing.h"

static const char source[] = "fuzz\n100/\n"
                             "go,\tlaw i 5\n\tdac \\n\n"
                             "loop,\tidx x\n\tdpy\n\tiot 11\n\tisp n\n\tjmp loop\n"
                             "\tjsp say\n\tszs 10\n\thlt\n\tjmp go\n"
                             "say,\tdap out\n\tlio (61\n\ttyo\n\tppa\nout,\tjmp .\n"
                             "x,\t0\n\tconstants\n\tvariables\nstart go\n";

enum { MOST_POLLS = 8 };

static void write_nowhere(void *context, M1Stream stream, M1Bytes bytes) {
    (void)context, (void)stream, (void)bytes;
}

static bool may_go_on(void *polls) {
    return ++*(unsigned *)polls <= MOST_POLLS;
}

static const char *read_file(void *tape, const char *path, M1MountKind kind, M1Bytes *frames) {
    static const char included[] = "while [x] < 3\nnext\nend\ncall jsp say\n";
    *frames = *path == 'i' ? (M1Bytes){(const uint8_t *)included, sizeof included - 1}
                           : m1_buffer_bytes(tape);
    frames->size /= (size_t)kind + 1;
    return *path == '?' ? "there is no such file" : NULL;
}

static const char *create_file(void *context, const char *path, M1SaveKind kind, void **file) {
    (void)kind;
    *file = context;
    return *path == '?' ? "there is no such folder" : NULL;
}

static void save_nowhere(void *context, void *file, M1SaveKind kind, M1Bytes bytes) {
    (void)context, (void)file, (void)kind, (void)bytes;
}

static M1Program *assemble(M1Diagnostics *diags) {
    M1Layer layer = {.file =
                         m1_source_add_text(diags->sources, "fuzz.mac",
                                            (M1Bytes){(const uint8_t *)source, sizeof source - 1})};
    M1Assembler *assembler = m1_asm_new(diags, &(M1AsmOptions){0});
    layer.assembly = m1_asm_assemble(assembler, &layer.file, 1, M1_UNIT_PROGRAM);
    M1Program *program = m1_program_new(diags->sources, assembler, layer);
    m1_program_take_symbols(program, layer.assembly->symbols);
    return program;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    M1Arena arena = {0};
    M1Sources sources = {.arena = &arena};
    M1Diagnostics diags = {.sources = &sources};
    M1Buffer tape = {.arena = &arena};
    M1Buffer out = {.arena = &arena};
    unsigned polls = 0;
    M1Program *program = assemble(&diags);
    m1_program_punch(&tape, program, &program->image, (M1PunchOptions){0}, &diags);
    M1Session *session =
        m1_session_new(program, &diags,
                       (M1Host){.context = &polls, .write = write_nowhere, .may_go_on = may_go_on});
    m1_machine_mount(&session->machine, m1_buffer_bytes(&tape));
    m1_session_read_in(session);
    m1_session_time_frames(session, program->image.start);
    if (size % 4 == 0) {
        m1_session_profile(session);
    }

    M1Script *script = m1_script_new(
        session, (M1ScriptFiles){&tape, read_file, create_file, save_nowhere, NULL, NULL},
        size % 2);
    if (m1_script_read(script, m1_source_add_text(&sources, "script", (M1Bytes){data, size})) &&
        !m1_script_is_open(script)) {
        m1_script_follow(script);
    }
    if (session->profile) {
        m1_timing_profile(&out, session);
    }
    m1_timing_frames(&out, session);
    m1_render_diagnostics(&out, &diags, "fuzz", false);
    m1_arena_free(&arena);
    return 0;
}
