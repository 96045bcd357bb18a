// typist SERVER FILE EDITS [METHOD...]
//
// Plays an editor. It opens FILE, which must be an absolute path, in the language server, and edits
// a line in its middle so many times. After each edit it waits for the diagnostics, and then makes
// one of the requests, if any are named. It prints the median milliseconds from an edit to its
// diagnostics, the server's peak kilobytes, and the median milliseconds of a request.

#include "json.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#ifdef __APPLE__
enum { UNITS_IN_A_KILOBYTE = 1024 };
#else
enum { UNITS_IN_A_KILOBYTE = 1 };
#endif

typedef struct {
    pid_t process;
    FILE *to, *from;
    M1Buffer message;
} Server;

static _Noreturn void fail(const char *trouble) {
    fprintf(stderr, "typist: %s\n", trouble);
    exit(2);
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

static void start(Server *server, const char *program) {
    int input[2];
    int output[2];
    if (pipe(input) != 0 || pipe(output) != 0 || (server->process = fork()) < 0) {
        fail("cannot start the server");
    }
    if (!server->process) {
        dup2(input[0], STDIN_FILENO);
        dup2(output[1], STDOUT_FILENO);
        close(input[1]);
        execlp(program, program, (char *)NULL);
        _exit(2);
    }
    close(input[0]);
    close(output[1]);
    server->to = fdopen(input[1], "w");
    server->from = fdopen(output[0], "r");
}

// Sends the message that has been written, and returns the milliseconds until one comes back that
// holds the awaited text.
static double exchange(Server *server, const char *awaited) {
    M1Buffer *message = &server->message;
    double began = now();
    fprintf(server->to, "Content-Length: %zu\r\n\r\n%s", message->count, m1_buffer_string(message));
    fflush(server->to);
    do {
        char header[64];
        if (!fgets(header, sizeof header, server->from) || !strchr(header, ':')) {
            fail("the server has ended");
        }
        size_t length = strtoul(strchr(header, ':') + 1, NULL, 10) + strlen("\r\n");
        message->count = 0;
        if (fread(m1_buffer_extend(message, length), 1, length, server->from) != length) {
            fail("a message is cut short");
        }
    } while (!strstr(m1_buffer_string(message), awaited));
    message->count = 0;
    return now() - began;
}

static int by_size(const void *first, const void *second) {
    return (*(const double *)first > *(const double *)second) -
           (*(const double *)first < *(const double *)second);
}

static double median(double *times, size_t count) {
    qsort(times, count, sizeof *times, by_size);
    return times[count / 2];
}

// Gives the two halves of a file, as JSON has them. Returns the number of the line between them.
static unsigned read_halves(const char *path, M1Buffer halves[2]) {
    M1Buffer text = {.arena = halves->arena};
    FILE *file = fopen(path, "rb");
    if (!file) {
        fail("cannot read the file");
    }
    for (int byte; (byte = getc(file)) != EOF;) {
        m1_buffer_char(&text, byte);
    }
    fclose(file);
    unsigned line = 0;
    size_t middle = 0;
    for (; middle < text.count / 2; line++) {
        middle += strcspn(m1_buffer_string(&text) + middle, "\n") + 1;
    }
    const uint8_t *bytes = (const uint8_t *)m1_buffer_string(&text);
    m1_json_escape(&halves[0], (M1Bytes){bytes, middle});
    m1_json_escape(&halves[1], (M1Bytes){bytes + middle, text.count - middle});
    return line;
}

int main(int argc, char **argv) {
    size_t edits = argc > 3 ? strtoul(argv[3], NULL, 10) : 0;
    if (!edits) {
        fail("usage: typist SERVER FILE EDITS [METHOD...]");
    }
    M1Arena arena = {0};
    Server server = {.message.arena = &arena};
    M1Buffer *out = &server.message;
    start(&server, argv[1]);
    M1Buffer halves[2] = {{.arena = &arena}, {.arena = &arena}};
    unsigned line = read_halves(argv[2], halves);
    const char *document =
        m1_buffer_format(&arena, "\"textDocument\":{\"uri\":\"file://%s\"", argv[2]);
    m1_buffer_text(out, "{\"id\":1,\"method\":\"initialize\",\"params\":{}}");
    exchange(&server, "\"id\":1");
    m1_buffer_printf(out, "{\"method\":\"textDocument/didOpen\",\"params\":{%s,\"text\":\"\"}}}",
                     document);
    exchange(&server, "publishDiagnostics");

    // Every other edit has a fault, so that the diagnostics change each time.
    double *waits = M1_NEW(&arena, double, edits);
    double *answers = M1_NEW(&arena, double, edits);
    for (size_t i = 0; i < edits; i++) {
        m1_buffer_printf(
            out,
            "{\"method\":\"textDocument/"
            "didChange\",\"params\":{%s},\"contentChanges\":[{\"text\":\"%s%s%zu\\n%s\"}]}}",
            document, m1_buffer_string(&halves[0]), i % 2 ? "typed=lost" : "typed=0\\t/", i,
            m1_buffer_string(&halves[1]));
        waits[i] = exchange(&server, i % 2 ? "'lost" : "publishDiagnostics");
        if (argc > 4) {
            m1_buffer_printf(
                out,
                "{\"id\":2,\"method\":\"textDocument/%s\",\"params\":{%s},\"newName\":\"retyped\","
                "\"position\":{\"line\":%u,\"character\":0},\"range\":{\"start\":{\"line\":%u},"
                "\"end\":{\"line\":%u}}}}",
                argv[4 + i % (size_t)(argc - 4)], document, line, line, line + 100);
            answers[i] = exchange(&server, "\"id\":2");
        }
    }
    m1_buffer_text(out, "{\"id\":3,\"method\":\"shutdown\"}");
    exchange(&server, "\"id\":3");
    fclose(server.to);
    int status = 0;
    struct rusage usage;
    if (wait4(server.process, &status, 0, &usage) < 0 || status != 0) {
        fail("the server did not end well");
    }
    fclose(server.from);
    printf("%.3f %ld %.3f\n", median(waits, edits), usage.ru_maxrss / UNITS_IN_A_KILOBYTE,
           median(answers, edits));
    m1_arena_free(&arena);
    return 0;
}
