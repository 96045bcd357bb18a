// Arithmetic on a sign and a size, as it is done on paper. Multiplication works in digits of 32
// bits; division and the square root find one bit at a time.

#include "formula/number.h"

// Returns a size with a sign, unless the size is zero.
static M1Number with_sign(M1Number size, bool is_negative) {
    size.is_negative = is_negative && !m1_number_is_zero(size);
    return size;
}

static bool is_smaller(M1Number a, M1Number b) {
    return a.high != b.high ? a.high < b.high : a.low < b.low;
}

static M1Number add_sizes(M1Number a, M1Number b) {
    return (M1Number){.high = a.high + b.high + (a.low + b.low < a.low), .low = a.low + b.low};
}

static M1Number subtract_sizes(M1Number a, M1Number b) {
    return (M1Number){.high = a.high - b.high - (a.low < b.low), .low = a.low - b.low};
}

static M1Number halve(M1Number size) {
    return (M1Number){.high = size.high >> 1, .low = size.low >> 1 | size.high << 63};
}

static bool fits(M1Number size) {
    return !(size.high >> (M1_NUMBER_BITS - 64));
}

M1Number m1_number_from_int(int64_t value) {
    return (M1Number){.low = value < 0 ? -(uint64_t)value : (uint64_t)value,
                      .is_negative = value < 0};
}

M1Number m1_number_from_word(M1Word word) {
    bool is_negative = m1_word_is_negative(word);
    return (M1Number){.low = is_negative ? m1_word_negate(word) : word, .is_negative = is_negative};
}

bool m1_number_to_word(M1Number number, M1Word *word) {
    M1Word size = number.low & M1_WORD_MASK;
    *word = number.is_negative ? m1_word_negate(size) : size;
    return !number.high && number.low <= (number.is_negative ? M1_SIGN - 1 : M1_WORD_MASK);
}

bool m1_number_to_int(M1Number number, uint64_t most, int64_t *value) {
    bool is_small = !number.high && number.low <= most;
    int64_t size = is_small ? (int64_t)number.low : 0;
    *value = number.is_negative ? -size : size;
    return is_small;
}

int m1_number_compare(M1Number a, M1Number b) {
    a = with_sign(a, a.is_negative);
    b = with_sign(b, b.is_negative);
    int order = a.is_negative != b.is_negative ? 1 : is_smaller(b, a) - is_smaller(a, b);
    return a.is_negative ? -order : order;
}

M1Number m1_number_negate(M1Number number) {
    return with_sign(number, !number.is_negative);
}

bool m1_number_add(M1Number a, M1Number b, M1Number *sum) {
    *sum = a.is_negative == b.is_negative ? with_sign(add_sizes(a, b), a.is_negative)
           : is_smaller(a, b)             ? with_sign(subtract_sizes(b, a), b.is_negative)
                                          : with_sign(subtract_sizes(a, b), a.is_negative);
    return fits(*sum);
}

static M1Number multiply_halves(uint64_t a, uint64_t b) {
    uint64_t lowest = (a & UINT32_MAX) * (b & UINT32_MAX);
    uint64_t first = (a >> 32) * (b & UINT32_MAX) + (lowest >> 32);
    uint64_t second = (a & UINT32_MAX) * (b >> 32) + (first & UINT32_MAX);
    return (M1Number){.high = (a >> 32) * (b >> 32) + (first >> 32) + (second >> 32), .low = a * b};
}

bool m1_number_multiply(M1Number a, M1Number b, M1Number *product) {
    // If both have a high half, the product is too large in any case.
    M1Number low = multiply_halves(a.low, b.low);
    M1Number middle = a.high ? multiply_halves(a.high, b.low) : multiply_halves(a.low, b.high);
    M1Number shifted = {.high = middle.low};
    *product = with_sign(add_sizes(low, shifted), a.is_negative != b.is_negative);
    return !(a.high && b.high) && !middle.high && fits(low) && fits(shifted) && fits(*product);
}

M1Number m1_number_divide(M1Number a, M1Number b, M1Number *remainder) {
    M1Number rest = a;
    M1Number quotient = {0};
    M1Number part = b;
    unsigned bits = 0;
    for (; !is_smaller(rest, part); bits++) {
        part = add_sizes(part, part);
    }
    for (; bits; bits--) {
        part = halve(part);
        quotient = add_sizes(quotient, quotient);
        if (!is_smaller(rest, part)) {
            rest = subtract_sizes(rest, part);
            quotient.low |= 1;
        }
    }
    *remainder = with_sign(rest, a.is_negative);
    return with_sign(quotient, a.is_negative != b.is_negative);
}

M1Number m1_number_root(M1Number number) {
    uint64_t root = 0;
    for (uint64_t bit = UINT64_C(1) << 63; bit; bit >>= 1) {
        if (!is_smaller(number, multiply_halves(root | bit, root | bit))) {
            root |= bit;
        }
    }
    return (M1Number){.low = root};
}

static void show_in_radix(M1Buffer *out, M1Number number, int radix) {
    char digits[M1_NUMBER_BITS / 3 + 1];
    size_t count = 0;
    m1_buffer_text(out, number.is_negative ? "-" : "");
    do {
        M1Number digit;
        number = m1_number_divide(number, m1_number_from_int(radix), &digit);
        digits[count++] = (char)('0' + digit.low);
    } while (!m1_number_is_zero(number));
    while (count) {
        m1_buffer_char(out, digits[--count]);
    }
}

void m1_number_show(M1Buffer *out, M1Number number) {
    show_in_radix(out, number, 8);
    if (number.high || number.low > 7) {
        m1_buffer_text(out, " (");
        show_in_radix(out, number, 10);
        m1_buffer_text(out, ".)");
    }
}
