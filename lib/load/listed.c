// Finding the rows of a listing. Every line before the closing one must be a row or a page head, so
// that a damaged listing never passes for another program. simtools macro1 runs rows together on
// one line, in a macro's expansion and after a long source line, and those are taken apart.

#include "load/listed.h"

#include "listing/page.h"

#include <strings.h>

enum { SIMTOOLS_LONGEST_LINE = 94, NO_NUMBER = -1, BAD_NUMBER = -2 };

typedef struct {
    const char *at, *end; // without the blanks that end it, which an editor may have taken off
} Line;

typedef struct {
    int address, word; // or NO_NUMBER
    bool is_source;    // it begins a line of the source
    Line text;
} Row;

typedef struct {
    M1Listed listed;
    const M1File *file;
    M1Diagnostics *diags;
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

// Passes over the blanks in the next columns, and returns whether they hold nothing else. Beyond
// its end a line is blank.
static inline bool take_blanks(Line *line, ptrdiff_t width) {
    const char *end = line->end - line->at < width ? line->end : line->at + width;
    while (line->at < end && *line->at == ' ') {
        line->at++;
    }
    return line->at == end;
}

// Takes the number that fills the next columns. Only a decimal one may begin with blanks.
static inline int take_number(Line *line, ptrdiff_t width, unsigned radix) {
    const char *first = line->at;
    if (take_blanks(line, width)) {
        return NO_NUMBER;
    }
    if (line->end - first < width || (radix != 10 && line->at > first)) {
        return BAD_NUMBER;
    }
    unsigned value = 0;
    for (; line->at < first + width; line->at++) {
        unsigned digit = (unsigned)(*line->at - '0');
        if (digit >= radix) {
            return BAD_NUMBER;
        }
        value = value * radix + digit;
    }
    return (int)value;
}

// A sixth digit pushes the rest of its row one column to the right.
static inline int take_address(Line *line) {
    enum { WIDTH = M1_LISTING_ADDRESS_WIDTH };
    bool has_sixth = line->end - line->at > WIDTH && line->at[0] == '1' && line->at[WIDTH] != ' ';
    return take_number(line, WIDTH + has_sixth, 8);
}

// Takes the address, the word and `gap` blanks from the head of a row's text.
static inline bool take_fields(Row *row, ptrdiff_t gap) {
    row->address = take_address(&row->text);
    row->word =
        take_blanks(&row->text, 1) ? take_number(&row->text, M1_LISTING_WORD_WIDTH, 8) : BAD_NUMBER;
    return row->address != BAD_NUMBER && row->word != BAD_NUMBER && take_blanks(&row->text, gap);
}

static M1Span span_of(const Reader *reader, Line line) {
    return m1_source_span(reader->file, (size_t)(line.at - reader->file->text),
                          (size_t)(line.end - line.at));
}

static void take_row(Reader *reader, const Row *row) {
    M1Listed *listed = &reader->listed;
    M1Program *program = listed->program;
    if (row->is_source) {
        M1_PUSH(program->sources->arena, &listed->lines) =
            (M1ListedLine){.text = span_of(reader, row->text)};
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
    Row row = {.text = line};
    if (!take_fields(&row, M1_LISTING_STABLE_MARK - M1_LISTING_FIELDS_WIDTH) ||
        (row.text.at < line.end && !memchr(marks, *row.text.at, sizeof marks))) {
        return false;
    }
    if (row.text.at < line.end) {
        row.is_source = *row.text.at++ == M1_MARK_SOURCE;
        take_blanks(&row.text, M1_LISTING_STABLE_TEXT - M1_LISTING_STABLE_MARK - 1);
    }
    take_row(reader, &row);
    return true;
}

// Returns the row's line number, NO_NUMBER or BAD_NUMBER. Only a numbered row has text.
static int parse_classic_row(Row *row, Line line) {
    enum { FIELDS_END = M1_LISTING_NUMBER_WIDTH + 1 + M1_LISTING_FIELDS_WIDTH };
    Row parsed = {.text = line};
    int number = take_number(&parsed.text, M1_LISTING_NUMBER_WIDTH, 10);
    bool is_sound = number != BAD_NUMBER && take_blanks(&parsed.text, 1) &&
                    take_fields(&parsed, M1_LISTING_CLASSIC_TEXT - FIELDS_END) &&
                    (number != NO_NUMBER || parsed.text.at == line.end);
    *row = parsed;
    return is_sound ? number : BAD_NUMBER;
}

// Where another row begins in the text of one of simtools' rows, or else the end of the text.
static const char *find_run_on(const Row *row, int number) {
    Line text = row->text;
    for (ptrdiff_t at = row->is_source ? SIMTOOLS_LONGEST_LINE : 0; at < text.end - text.at; at++) {
        Row next;
        int found = parse_classic_row(&next, (Line){text.at + at, text.end});
        if (found == NO_NUMBER || found == number ||
            (found == number + 1 && at >= SIMTOOLS_LONGEST_LINE)) {
            return text.at + at;
        }
    }
    return text.end;
}

// A row that repeats the last number is part of a macro's expansion.
static bool read_classic_rows(Reader *reader, Line line) {
    do {
        Row row;
        int number = parse_classic_row(&row, line);
        if (number == BAD_NUMBER) {
            return false;
        }
        if (number != NO_NUMBER) {
            row.is_source = number != reader->number;
            reader->number = number;
        }
        if (!reader->listed.tells_start) {
            row.text.end = find_run_on(&row, number);
        }
        take_row(reader, &row);
        line.at = row.text.end;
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
    m1_diag_report(reader->diags, M1_E_BAD_LISTING, span_of(reader, line), "%s", why);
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
    bool is_stable = begins((Line){next, end}, M1_LISTING_STABLE_HEAD);
    for (take_line(&next, end); next < end;) {
        Line line = take_line(&next, end);
        if (is_stable ? !read_stable_row(reader, line)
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
    reader.listed.tells_start =
        begins(start, M1_LISTING_START) || begins(start, M1_LISTING_NO_START);
    if (!read_rows(&reader, reader.listed.tells_start ? start.at : closing.at)) {
        return NULL;
    }
    if (begins(start, M1_LISTING_START)) {
        int address = take_address(&(Line){start.at + strlen(M1_LISTING_START), start.end});
        if (address < 0) {
            return refuse(&reader, start, "this is no start address");
        }
        program->image.has_start = true;
        program->image.start = (uint32_t)address;
    }
    return m1_listed_assemble(&reader.listed, request)
               ? program
               : refuse(&reader, closing,
                        "this listing gives no start address here, and its source does not "
                        "assemble, so that cannot tell either");
}
