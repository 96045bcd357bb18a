// Reading and showing a length of machine time. No floating point is used, so that 0.1s is the same
// on every host.

#include "session/duration.h"

#include <strings.h>

static const struct {
    char name[4];
    uint64_t time;
} units[] = {{"us", 1}, {"ms", 1000}, {"s", 1000000}, {"m", 60000000}, {"h", 3600000000U}};

static bool scale(const char *text, size_t length, uint64_t unit, uint64_t *time) {
    enum { FINE = 1000 }; // parts of a microsecond, so that a minute's sixths add up
    uint64_t whole = 0;
    uint64_t fraction = 0;
    uint64_t weight = unit * FINE;
    bool has_point = false;
    for (size_t i = 0; i < length; i++) {
        unsigned digit = (unsigned)(text[i] - '0');
        if (text[i] == '.' && !has_point && length > 1) {
            has_point = true;
        } else if (digit > 9 || whole > M1_LONGEST_DURATION) {
            return false;
        } else if (has_point) {
            weight /= 10;
            fraction += digit * weight;
        } else {
            whole = whole * 10 + digit * unit;
        }
    }
    *time = whole + fraction / FINE;
    return *time <= M1_LONGEST_DURATION;
}

bool m1_duration_parse(const char *text, size_t length, uint64_t *time) {
    for (size_t i = 0; i < M1_COUNT(units); i++) {
        size_t size = strlen(units[i].name);
        if (length > size && strncasecmp(text + length - size, units[i].name, size) == 0) {
            return scale(text, length - size, units[i].time, time);
        }
    }
    return false;
}

void m1_duration_show(M1Buffer *out, uint64_t time) {
    size_t unit = (time >= units[1].time) + (size_t)(time >= units[2].time);
    uint64_t weight = units[unit].time;
    m1_buffer_decimal(out, time / weight, 0);
    m1_buffer_text(out, time % weight ? "." : "");
    while ((time %= weight)) {
        weight /= 10;
        m1_buffer_char(out, '0' + (int)(time / weight));
    }
    m1_buffer_text(out, units[unit].name);
}
