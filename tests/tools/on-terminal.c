// on-terminal COMMAND...: runs the command with a terminal for its output and errors, copies what
// it shows to standard output, and ends with its status.

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TROUBLE = 99 };

int main(int argc, char **argv) {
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
        dup2(terminal, STDOUT_FILENO);
        dup2(terminal, STDERR_FILENO);
        execvp(argv[1], argv + 1);
        _exit(TROUBLE);
    }
    close(terminal);
    char text[4096];
    for (ssize_t got; (got = read(screen, text, sizeof text)) > 0;) {
        fwrite(text, 1, (size_t)got, stdout);
    }
    int status = 0;
    return waitpid(child, &status, 0) == child && WIFEXITED(status) ? WEXITSTATUS(status) : TROUBLE;
}
