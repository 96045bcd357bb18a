// timer SECONDS STATUS COMMAND [STATUS COMMAND]...
//
// Runs the commands in turn, round after round, so that a change in the machine's load falls on all
// alike. For each it prints a line with the median milliseconds and the median peak kilobytes. A
// COMMAND is words parted by spaces, the first a path; no shell comes between. It must end with its
// STATUS. Its output and errors go to the files N.out and N.err, where N counts commands from 1.

#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for sched_setaffinity

#include <fcntl.h>
#include <sched.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { MOST_COMMANDS = 8, MOST_WORDS = 32, LEAST_ROUNDS = 3, MOST_ROUNDS = 1001 };

#ifdef __APPLE__
static const double kilobytes_in_a_unit = 1.0 / 1024;
#else
static const double kilobytes_in_a_unit = 1;
#endif

#ifndef __GLIBC__
extern char **environ;
#endif

typedef struct {
    char *words[MOST_WORDS + 1];
    int number, status;
    double milliseconds[MOST_ROUNDS], kilobytes[MOST_ROUNDS];
} Command;

static _Noreturn void fail(const char *subject, const char *trouble) {
    fprintf(stderr, "timer: %s: %s\n", subject, trouble);
    exit(2);
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

static void split(Command *command, char *text) {
    size_t count = 0;
    for (char *word = strtok(text, " "); word; word = strtok(NULL, " ")) {
        if (count == MOST_WORDS) {
            fail(text, "too many words");
        }
        command->words[count++] = word;
    }
    if (!count) {
        fail("a command", "no words");
    }
}

// A new file each time, since some file systems rush one that was emptied to the disk.
static int create(const Command *command, const char *extension) {
    char name[32];
    snprintf(name, sizeof name, "%d.%s", command->number, extension);
    unlink(name);
    int file = open(name, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    if (file < 0) {
        fail(name, "cannot be created");
    }
    return file;
}

static void run(Command *command, size_t round) {
    int output = create(command, "out");
    int errors = create(command, "err");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, errors, STDERR_FILENO);
    pid_t child = 0;
    int status = 0;
    struct rusage usage;
    double began = now();
    if (posix_spawn(&child, command->words[0], &actions, NULL, command->words, environ) != 0 ||
        wait4(child, &status, 0, &usage) != child) {
        fail(command->words[0], "cannot be run");
    }
    command->milliseconds[round] = now() - began;
    command->kilobytes[round] = (double)usage.ru_maxrss * kilobytes_in_a_unit;
    if (!WIFEXITED(status) || WEXITSTATUS(status) != command->status) {
        fail(command->words[0], "did not end with the expected status");
    }
    posix_spawn_file_actions_destroy(&actions);
    close(output);
    close(errors);
}

static int compare(const void *left, const void *right) {
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

static double median(double *values, size_t count) {
    qsort(values, count, sizeof *values, compare);
    return (values[count / 2] + values[(count - 1) / 2]) / 2;
}

// The cores of a virtual machine are not equally busy, so all the commands get the same one.
static void stay_on_this_core(void) {
#ifdef __linux__
    cpu_set_t cores;
    CPU_ZERO(&cores);
    CPU_SET((size_t)sched_getcpu(), &cores);
    sched_setaffinity(0, sizeof cores, &cores);
#endif
}

int main(int argc, char **argv) {
    static Command commands[MOST_COMMANDS];
    int count = argc / 2 - 1;
    if (argc % 2 || count < 1 || count > MOST_COMMANDS) {
        fail("usage", "timer SECONDS STATUS COMMAND [STATUS COMMAND]...");
    }
    for (int i = 0; i < count; i++) {
        commands[i].number = i + 1;
        commands[i].status = (int)strtol(argv[2 + 2 * i], NULL, 10);
        split(&commands[i], argv[3 + 2 * i]);
    }
    stay_on_this_core();
    double end = now() + strtod(argv[1], NULL) * 1e3;
    size_t rounds = 0;
    for (; rounds < LEAST_ROUNDS || (rounds < MOST_ROUNDS && now() < end); rounds++) {
        for (int i = 0; i < count; i++) {
            run(&commands[i], rounds);
        }
    }
    for (int i = 0; i < count; i++) {
        printf("%.4f %.0f\n", median(commands[i].milliseconds, rounds),
               median(commands[i].kilobytes, rounds));
    }
    return 0;
}
