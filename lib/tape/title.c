// A title is punched from a table of letters, in which hole 1 is the top. It is read back by
// finding, for each six frames, the letter that is most like them.

#include "tape/title.h"

#include "base/text.h"
#include "pdp1/fiodec.h"

enum { LETTER_FRAMES = 6, LETTER_ROWS = 6, CODES = 64, PICTURE_WIDTH = 66 };
enum { ZERO = 020, LETTER_O = 046 };

// By FIO-DEC code. A key has one letter for both its cases, and the shifts have signs of their own.
// clang-format off
static const uint8_t letters[CODES][LETTER_FRAMES] = {
    [001] = {000, 042, 077, 040, 000, 000}, [002] = {062, 051, 051, 051, 046, 000},
    [003] = {022, 041, 045, 045, 032, 000}, [004] = {014, 012, 011, 077, 010, 000},
    [005] = {027, 045, 045, 045, 031, 000}, [006] = {036, 045, 045, 045, 030, 000},
    [007] = {001, 001, 071, 005, 003, 000}, [010] = {032, 045, 045, 045, 032, 000},
    [011] = {006, 051, 051, 051, 036, 000}, [020] = {036, 041, 041, 041, 036, 000},
    [021] = {040, 020, 014, 002, 001, 000}, [022] = {022, 045, 045, 045, 030, 000},
    [023] = {001, 001, 077, 001, 001, 000}, [024] = {037, 040, 040, 040, 037, 000},
    [025] = {007, 030, 060, 030, 007, 000}, [026] = {037, 060, 010, 060, 037, 000},
    [027] = {041, 022, 014, 022, 041, 000}, [030] = {001, 002, 074, 002, 001, 000},
    [031] = {061, 051, 041, 045, 043, 000}, [033] = {014, 014, 014, 014, 014, 000},
    [041] = {020, 040, 040, 040, 037, 000}, [042] = {077, 010, 014, 022, 041, 000},
    [043] = {077, 040, 040, 040, 040, 000}, [044] = {077, 002, 014, 002, 077, 000},
    [045] = {077, 002, 014, 020, 077, 000}, [046] = {036, 041, 041, 041, 036, 000},
    [047] = {077, 011, 011, 011, 006, 000}, [050] = {036, 041, 051, 021, 056, 000},
    [051] = {077, 011, 011, 031, 046, 000}, [054] = {010, 010, 010, 010, 010, 000},
    [055] = {000, 000, 041, 022, 014, 000}, [056] = {010, 010, 074, 010, 010, 000},
    [057] = {000, 014, 022, 041, 000, 000}, [061] = {076, 011, 011, 011, 076, 000},
    [062] = {077, 045, 045, 045, 032, 000}, [063] = {036, 041, 041, 041, 022, 000},
    [064] = {077, 041, 041, 041, 036, 000}, [065] = {077, 045, 045, 041, 041, 000},
    [066] = {077, 005, 005, 001, 001, 000}, [067] = {036, 041, 051, 051, 030, 000},
    [070] = {077, 010, 010, 010, 077, 000}, [071] = {000, 041, 077, 041, 000, 000},
    [072] = {001, 003, 000, 001, 003, 000}, [073] = {000, 000, 060, 060, 000, 000},
    [074] = {003, 002, 000, 003, 002, 000},
};
// clang-format on

bool m1_title_has_letter(uint32_t code_point) {
    M1Key key = m1_fiodec_source_key(code_point);
    return code_point == ' ' || (key.shift != M1_CASE_NO_KEY &&
                                 memcmp(letters[key.code], letters[0], LETTER_FRAMES) != 0);
}

void m1_title_punch(M1Buffer *out, M1Bytes text) {
    const char *at = text.size ? (const char *)text.data : "";
    const char *end = at + text.size;
    while (at < end && *at == ' ') {
        at++;
    }
    for (bool upper = false;;) {
        M1Key key = m1_fiodec_source_key(at < end ? m1_text_next(&at, end) : '\n');
        uint8_t codes[2];
        unsigned count = m1_fiodec_type(key, &upper, codes);
        for (unsigned i = 0; i < count; i++) {
            if (codes[i] == M1_FIODEC_NEWLINE || codes[i] == M1_FIODEC_MIDDLE_DOT) {
                return;
            }
            m1_buffer_append(out, letters[codes[i]], LETTER_FRAMES);
        }
    }
}

// Returns the code of the letter that is most like the frames from `first` on, or CODES if it
// differs in more holes than are allowed. The tape is blank on either side.
static unsigned letter_at(M1Bytes frames, ptrdiff_t first, unsigned odd_holes) {
    uint8_t cell[LETTER_FRAMES];
    uint8_t holes = 0;
    for (ptrdiff_t i = 0; i < LETTER_FRAMES; i++) {
        cell[i] = first + i >= 0 && (size_t)(first + i) < frames.size ? frames.data[first + i] : 0;
        holes |= cell[i];
    }
    unsigned best = holes ? CODES : M1_FIODEC_SPACE;
    for (unsigned code = 0, least = odd_holes + 1; code < CODES && holes && least; code++) {
        unsigned differences = 0;
        for (size_t i = 0; i < LETTER_FRAMES; i++) {
            differences += (unsigned)__builtin_popcount(cell[i] ^ letters[code][i]);
        }
        if (differences < least && memcmp(letters[code], letters[0], LETTER_FRAMES) != 0) {
            best = code;
            least = differences;
        }
    }
    return best;
}

static bool is_digit(unsigned code) {
    return code >= 1 && code <= 9;
}

// Zero and the letter o look alike. Next to a digit it is zero.
static bool read_from(M1Buffer *out, M1Bytes frames, ptrdiff_t first, unsigned odd_holes) {
    bool upper = false;
    bool in_number = false;
    for (; first < (ptrdiff_t)frames.size; first += LETTER_FRAMES) {
        unsigned code = letter_at(frames, first, odd_holes);
        if (code == CODES) {
            return false;
        }
        if (code == ZERO && !in_number && !is_digit(letter_at(frames, first + LETTER_FRAMES, 0))) {
            code = LETTER_O;
        }
        in_number = !upper && (code == ZERO || is_digit(code));
        upper = code == M1_FIODEC_UPPER || (upper && code != M1_FIODEC_LOWER);
        m1_buffer_text(out, m1_fiodec_glyph(code, upper));
    }
    return true;
}

// Some letters begin with blank frames, which cannot be told from the leader.
bool m1_title_read(M1Buffer *out, M1Bytes frames, unsigned odd_holes) {
    size_t count = out->count;
    for (ptrdiff_t blanks = 0; blanks < LETTER_FRAMES; blanks++) {
        if (read_from(out, frames, -blanks, odd_holes)) {
            return true;
        }
        out->count = count;
    }
    return false;
}

static void draw_row(M1Buffer *out, const uint8_t *frames, size_t count, unsigned row) {
    while (count && !(frames[count - 1] >> row & 1)) {
        count--;
    }
    for (size_t i = 0; i < count; i++) {
        m1_buffer_char(out, frames[i] >> row & 1 ? 'o' : ' ');
    }
}

void m1_title_draw(M1Buffer *out, M1Bytes frames, unsigned indent) {
    for (size_t first = 0; first < frames.size; first += PICTURE_WIDTH) {
        size_t rest = frames.size - first;
        for (unsigned row = 0; row < LETTER_ROWS; row++) {
            m1_buffer_fill(out, ' ', indent);
            m1_buffer_char(out, '|');
            draw_row(out, frames.data + first, rest < PICTURE_WIDTH ? rest : PICTURE_WIDTH, row);
            m1_buffer_char(out, '\n');
        }
        m1_buffer_text(out, rest > PICTURE_WIDTH ? "\n" : "");
    }
}
