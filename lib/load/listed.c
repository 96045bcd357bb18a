// Finding the rows of a listing. Every line before the closing one must be a row or a page head, so
// that a damaged listing never passes for another program. simtools macro1 runs rows together on
// one line, in a macro's expansion and after a long source line, and those are taken apart.

#include "load/listed.h"

#include "listing/page.h"

#include <strings.h>

enum {
    CLASSIC_FIELDS = M1_LISTING_NUMBER_WIDTH + 1,
    SIMTOOLS_LONGEST_LINE = 94,
    NO_NUMBER = -1,
    BAD_NUMBER = -2,
};

typedef struct {
    const char *at, *end; // without the blanks that end it, which an editor may have taken off
} Line;

typedef struct {
    int address, word; // or NO_NUMBER
    char mark;         // M1_MARK_SOURCE and so on, or 0 for a row with no text
    const char *text, *end;
} Row;

typedef struct {
    M1Listed listed;
    const M1File *file;
    M1Diagnostics *diags;
    bool is_stable;
    int number; // of the last source line
} Reader;

static Line take_line(const char **next, const char *end) {
    const char *newline = memchr(*next, '\n', (size_t)(end - *next));
    Line line = {*next, newline ? newline : end};
    *next = newline ? newline + 1 : end;
    while (line.end > line.at && (line.end[-1] == ' ' || line.end[-1] == '\r')) {
        line.end--;
    }
    return line;
}

static bool begins(Line line, const char *text) {
    return (size_t)(line.end - line.at) >= strlen(text) &&
           strncasecmp(line.at, text, strlen(text)) == 0;
}

// The columns before a row's text, filled out with blanks.
typedef struct {
    char at[M1_LISTING_CLASSIC_TEXT];
} Columns;

// A six-digit address pushes the rest of its row one column to the right. The digit is passed over
// here, so that the other columns are as usual, and its value is returned.
static inline int skip_sixth_digit(Line *line, int column) {
    const char *at = line->at + column;
    if (line->end - at <= M1_LISTING_ADDRESS_WIDTH || *at != '1' ||
        at[M1_LISTING_ADDRESS_WIDTH] == ' ') {
        return 0;
    }
    line->at++;
    return 1 << 3 * M1_LISTING_ADDRESS_WIDTH;
}

static inline Columns columns_of(Line line) {
    Columns columns;
    if (line.end - line.at >= (ptrdiff_t)sizeof columns) {
        memcpy(&columns, line.at, sizeof columns);
    } else {
        memcpy(memset(&columns, ' ', sizeof columns), line.at, (size_t)(line.end - line.at));
    }
    return columns;
}

static inline bool is_blank(const char *at, size_t width) {
    return memcmp(at, M1_LISTING_INDENT, width) == 0;
}

// The number that fills some columns. Only a decimal one may begin with blanks.
static inline int number_in(const char *at, size_t width, unsigned radix) {
    if (is_blank(at, width)) {
        return NO_NUMBER;
    }
    const char *end = at + width;
    while (radix == 10 && *at == ' ') {
        at++;
    }
    unsigned value = 0;
    for (; at < end; at++) {
        unsigned digit = (unsigned)(*at - '0');
        if (digit >= radix) {
            return BAD_NUMBER;
        }
        value = value * radix + digit;
    }
    return (int)value;
}

static inline bool read_fields(Row *row, int high, const char *fields, Line line, int text) {
    *row = (Row){.address = number_in(fields, M1_LISTING_ADDRESS_WIDTH, 8),
                 .word = number_in(fields + M1_LISTING_ADDRESS_WIDTH + 1, M1_LISTING_WORD_WIDTH, 8),
                 .text = text < line.end - line.at ? line.at + text : line.end,
                 .end = line.end};
    row->address += row->address < 0 ? 0 : high;
    return row->address >= (high ? 0 : NO_NUMBER) && row->word != BAD_NUMBER &&
           fields[M1_LISTING_ADDRESS_WIDTH] == ' ';
}

static void take_row(Reader *reader, const Row *row) {
    M1Listed *listed = &reader->listed;
    M1Program *program = listed->program;
    if (row->mark == M1_MARK_SOURCE) {
        M1_PUSH(program->sources->arena, &listed->lines) = (M1ListedLine){
            .text = m1_source_span(reader->file, (size_t)(row->text - reader->file->text),
                                   (size_t)(row->end - row->text))};
    }
    M1ListedLine *line = listed->lines.count ? &listed->lines.items[listed->lines.count - 1] : NULL;
    if (row->word != NO_NUMBER && row->address != NO_NUMBER) {
        uint32_t address = (uint32_t)row->address;
        m1_program_cover(program, address);
        m1_image_store(&program->image, address, (M1Word)row->word);
        M1_TABLE_AT(program->sources->arena, &program->listed_lines, address) =
            line ? line->text.start : 0;
    } else if (row->word != NO_NUMBER && line) {
        line->value = (M1Word)row->word;
    }
}

static bool read_stable_row(Reader *reader, Line line) {
    static const char marks[] = {M1_MARK_SOURCE, M1_MARK_EXPANSION, M1_MARK_CONSTANT,
                                 M1_MARK_VARIABLE};
    Row row;
    int high = skip_sixth_digit(&line, 0);
    Columns columns = columns_of(line);
    char mark = columns.at[M1_LISTING_STABLE_MARK];
    if (!read_fields(&row, high, columns.at, line, M1_LISTING_STABLE_TEXT) ||
        !is_blank(columns.at + M1_LISTING_FIELDS_WIDTH,
                  M1_LISTING_STABLE_MARK - M1_LISTING_FIELDS_WIDTH) ||
        (mark == ' ' ? row.text < row.end : !memchr(marks, mark, sizeof marks))) {
        return false;
    }
    row.mark = (char)(mark == ' ' ? 0 : mark);
    take_row(reader, &row);
    return true;
}

// Returns the row's line number, NO_NUMBER or BAD_NUMBER. Only a numbered row has text.
static int parse_classic_row(Row *row, Line line) {
    enum { FIELDS_END = CLASSIC_FIELDS + M1_LISTING_FIELDS_WIDTH };
    Columns columns = columns_of(line);
    int number = number_in(columns.at, M1_LISTING_NUMBER_WIDTH, 10);
    bool has_number = number != BAD_NUMBER && columns.at[M1_LISTING_NUMBER_WIDTH] == ' ';
    int high = skip_sixth_digit(&line, CLASSIC_FIELDS);
    columns = high ? columns_of(line) : columns;
    bool is_sound =
        has_number && is_blank(columns.at + FIELDS_END, M1_LISTING_CLASSIC_TEXT - FIELDS_END) &&
        read_fields(row, high, columns.at + CLASSIC_FIELDS, line, M1_LISTING_CLASSIC_TEXT) &&
        (number >= 0 || row->text == row->end);
    return is_sound ? number : BAD_NUMBER;
}

// Where another row begins in the text of one of simtools' rows, or else the end of the text.
static const char *find_run_on(const Row *row, int number, bool is_expansion) {
    ptrdiff_t length = row->end - row->text;
    for (ptrdiff_t at = is_expansion ? 0 : SIMTOOLS_LONGEST_LINE; at < length; at++) {
        Row next;
        int found = parse_classic_row(&next, (Line){row->text + at, row->end});
        if (found == NO_NUMBER || found == number ||
            (found == number + 1 && at >= SIMTOOLS_LONGEST_LINE)) {
            return row->text + at;
        }
    }
    return row->end;
}

static bool read_classic_rows(Reader *reader, Line line) {
    do {
        Row row;
        int number = parse_classic_row(&row, line);
        if (number == BAD_NUMBER) {
            return false;
        }
        if (number != NO_NUMBER) {
            row.mark = number == reader->number ? M1_MARK_EXPANSION : M1_MARK_SOURCE;
            reader->number = number;
        }
        if (!reader->listed.tells_start) {
            row.end = find_run_on(&row, number, row.mark == M1_MARK_EXPANSION);
        }
        take_row(reader, &row);
        line.at = row.end;
    } while (line.at < line.end);
    return true;
}

static bool is_page_head(Line line) {
    const char *digits = line.end;
    while (digits > line.at && digits[-1] >= '0' && digits[-1] <= '9') {
        digits--;
    }
    return begins(line, M1_LISTING_INDENT) && digits < line.end &&
           begins((Line){digits - strlen(" Page "), line.end}, " Page ");
}

bool m1_listed_is_listing(M1Bytes bytes) {
    const char *next = (const char *)bytes.data;
    Line line = {next, next + bytes.size};
    const char *end = line.end;
    next += begins(line, "\ufeff") ? strlen("\ufeff") : 0;
    for (line.end = line.at; next < end && line.at == line.end;) {
        line = take_line(&next, end);
    }
    return is_page_head(line) || (begins(line, M1_LISTING_STABLE_HEAD) &&
                                  line.end == line.at + strlen(M1_LISTING_STABLE_HEAD));
}

static M1Program *refuse(const Reader *reader, Line line, const char *why) {
    const M1File *file = reader->file;
    m1_diag_report(
        reader->diags, M1_E_BAD_LISTING,
        m1_source_span(file, (size_t)(line.at - file->text), (size_t)(line.end - line.at)), "%s",
        why);
    return NULL;
}

static bool counts_errors(Line line) {
    if (!begins(line, M1_LISTING_INDENT)) {
        return false;
    }
    line.at += strlen(M1_LISTING_INDENT);
    size_t digits = strspn(line.at, "0123456789");
    return digits && begins((Line){line.at + digits, line.end}, M1_LISTING_ERRORS);
}

static bool tells_start(Line line) {
    return begins(line, M1_LISTING_START) || begins(line, M1_LISTING_NO_START);
}

// The line that ends just before a place in a file, which must not be its beginning.
static Line line_above(const M1File *file, const char *place) {
    const char *at = place - 1;
    while (at > file->text && at[-1] != '\n') {
        at--;
    }
    return take_line(&at, place);
}

// The line that counts the errors, or an empty one at the end. A title in a page head may read
// like it.
static Line find_closing_line(const M1File *file) {
    const Line end = {file->text + file->size, file->text + file->size};
    for (Line line = end; line.at > file->text;) {
        line = line_above(file, line.at);
        if ((begins(line, M1_LISTING_NO_ERRORS) || counts_errors(line)) && !is_page_head(line)) {
            return line;
        }
    }
    return end;
}

static M1Program *read_rows(Reader *reader, const char *end) {
    const M1File *file = reader->file;
    const char *next = file->text + strspn(file->text, "\n");
    reader->is_stable = begins((Line){next, end}, M1_LISTING_STABLE_HEAD);
    for (take_line(&next, end); next < end;) {
        Line line = take_line(&next, end);
        if (reader->is_stable ? !read_stable_row(reader, line)
                              : !read_classic_rows(reader, line) && !is_page_head(line)) {
            return refuse(reader, line, "this is no row of a listing");
        }
    }
    return reader->listed.program;
}

// Form feeds go first, since text that is plain is cleaned many times faster.
static const M1File *add_listing(M1Sources *sources, const char *name, M1Bytes bytes) {
    M1Buffer text = {.arena = sources->arena};
    for (const uint8_t *feed; bytes.size && (feed = memchr(bytes.data, '\f', bytes.size));) {
        size_t length = (size_t)(feed - bytes.data);
        M1_RESERVE(text.arena, &text, text.count + bytes.size + 1);
        m1_buffer_append(&text, bytes.data, length);
        bytes = (M1Bytes){feed + 1, bytes.size - length - 1};
    }
    if (text.count) {
        m1_buffer_append(&text, bytes.data, bytes.size);
        bytes = m1_buffer_bytes(&text);
    }
    return m1_source_add_text(sources, name, bytes);
}

M1Program *m1_listed_read(M1Diagnostics *diags, const M1Request *request) {
    const M1Input *input = request->base.items;
    const M1File *listing = add_listing(diags->sources, input->name, input->bytes);
    Reader reader = {.file = listing, .diags = diags, .number = NO_NUMBER};
    Line closing = find_closing_line(listing);
    if (!m1_listed_is_listing((M1Bytes){(const uint8_t *)listing->text, listing->size})) {
        return refuse(&reader, (Line){listing->text, listing->text},
                      "this file does not begin as a listing does");
    }
    if (!begins(closing, M1_LISTING_NO_ERRORS)) {
        return refuse(
            &reader, closing,
            closing.at < closing.end
                ? "this is the listing of an assembly that failed"
                : "this listing is cut short: the line that counts its errors is missing");
    }
    M1Program *program = reader.listed.program = m1_program_empty(diags->sources);
    Line start = line_above(listing, closing.at);
    reader.listed.tells_start = tells_start(start);
    if (!read_rows(&reader, reader.listed.tells_start ? start.at : closing.at)) {
        return NULL;
    }
    if (begins(start, M1_LISTING_START)) {
        Line digits = {start.at + strlen(M1_LISTING_START), start.end};
        int high = skip_sixth_digit(&digits, 0);
        int address = number_in(columns_of(digits).at, M1_LISTING_ADDRESS_WIDTH, 8);
        if (address < 0) {
            return refuse(&reader, start, "this is no start address");
        }
        program->image.has_start = true;
        program->image.start = (uint32_t)(high + address);
    }
    return m1_listed_assemble(&reader.listed, request)
               ? program
               : refuse(&reader, closing,
                        "this listing gives no start address here, and its source does not "
                        "assemble, so that cannot tell either");
}
