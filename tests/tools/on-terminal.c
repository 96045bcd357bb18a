// on-terminal [--type TEXT] COMMAND...: runs the command with a terminal for its output and errors,
// copies what it shows to standard output, and ends with its status. With --type, the terminal is
// its input too, and the text is typed there.

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TROUBLE = 99 };

int main(int argc, char **argv) {
    const char *typed = argc > 3 && strcmp(argv[1], "--type") == 0 ? argv[2] : NULL;
    argv += typed ? 2 : 0;
    int screen = argc > 1 ? posix_openpt(O_RDWR | O_NOCTTY) : -1;
    const char *name =
        screen >= 0 && grantpt(screen) == 0 && unlockpt(screen) == 0 ? ptsname(screen) : NULL;
    int terminal = name ? open(name, O_RDWR | O_NOCTTY) : -1;
    pid_t child = terminal >= 0 ? fork() : -1;
    if (child < 0) {
        perror("on-terminal");
        return TROUBLE;
    }
    if (child == 0) {
        dup2(typed ? terminal : STDIN_FILENO, STDIN_FILENO);
        dup2(terminal, STDOUT_FILENO);
        dup2(terminal, STDERR_FILENO);
        execvp(argv[1], argv + 1);
        _exit(TROUBLE);
    }
    close(terminal);
    if (typed && write(screen, typed, strlen(typed)) < 0) {
        return TROUBLE;
    }
    char text[4096];
    for (ssize_t got; (got = read(screen, text, sizeof text)) > 0;) {
        fwrite(text, 1, (size_t)got, stdout);
    }
    int status = 0;
    return waitpid(child, &status, 0) == child && WIFEXITED(status) ? WEXITSTATUS(status) : TROUBLE;
}
