// Usage: minskytron-model TEST_WORD COUNT
// Prints "x,y" for the first points of examples/minskytron.mac, from its recurrence in plain
// integers. It shares no code with the assembler or the simulator, and so checks both.

#include <stdio.h>
#include <stdlib.h>

// Ones' complement in 18 bits is arithmetic modulo 2^18 - 1, and its shifts round toward zero.
static long wrap(long value) {
    enum { LARGEST = 0377777, MODULUS = 0777777 };
    return (value + LARGEST + MODULUS) % MODULUS - LARGEST;
}

static long divisor(long test_word, int digit) {
    return 2L << (test_word >> 3 * (5 - digit) & 7);
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("usage: minskytron-model TEST_WORD COUNT\n", stderr);
        return 2;
    }
    long test_word = strtol(argv[1], NULL, 8), count = strtol(argv[2], NULL, 10);
    long x[] = {-030000, 0, 024000}, y[] = {0, 030000, -010000};
    for (long point = 0; point < count; point++) {
        int own = (int)(point % 3), next = (own + 1) % 3;
        long pull = wrap(own == 0 ? x[own] + x[next] : x[own] - x[next]);
        y[own] = wrap(y[own] + pull / divisor(test_word, 2 * own));
        x[own] = wrap(x[own] - wrap(y[own] - y[next]) / divisor(test_word, 2 * own + 1));
        printf("%ld,%ld\n", x[own] / 256, y[own] / 256);
    }
    return 0;
}
