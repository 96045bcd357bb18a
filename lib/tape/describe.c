// A report is a heading, lines of `label: value`, and for an object tape a table of its blocks.
// Frames and counts are decimal, addresses and words octal.

#include "tape/describe.h"

#include "base/text.h"
#include "pdp1/core_map.h"
#include "tape/source_tape.h"
#include "tape/symbol_tape.h"
#include "tape/title.h"
#include "tape/words.h"

enum {
    VALUE_COLUMN = 13,
    LONGEST_TITLE = 6 * 200,
    LONGEST_FIRST_LINE = 200,
    MOST_BLOCKS_LISTED = 4096,
    FIRST_WORDS_SHOWN = 6
};

static void label(M1Buffer *out, const char *name) {
    m1_buffer_text(out, "  ");
    m1_buffer_text(out, name);
    m1_buffer_fill(out, ' ', VALUE_COLUMN - 2 - strlen(name));
}

static void line(M1Buffer *out, const char *name, const char *format, ...) M1_PRINTF(3, 4);
static void line(M1Buffer *out, const char *name, const char *format, ...) {
    label(out, name);
    va_list values;
    va_start(values, format);
    m1_buffer_vprintf(out, format, values);
    va_end(values);
    m1_buffer_char(out, '\n');
}

static const char *shown(M1Arena *arena, const char *text, size_t length) {
    M1Buffer safe = {.arena = arena};
    m1_text_show(&safe, text, length);
    return m1_buffer_string(&safe);
}

static const char *name_of(M1Arena *arena, const M1File *file) {
    return shown(arena, file->name, strlen(file->name));
}

static void describe_title(M1Buffer *out, M1Bytes title) {
    size_t frames = title.size;
    title.size = frames < LONGEST_TITLE ? frames : LONGEST_TITLE;
    M1Buffer text = {.arena = out->arena};
    if (!frames) {
        line(out, "title:", "none");
    } else if (m1_title_read(&text, title, 0) || m1_title_read(&text, title, 1)) {
        line(out, "title:", "%s%s", m1_buffer_string(&text), frames > title.size ? "..." : "");
    } else if (m1_title_is_lettering(title)) {
        line(out, "title:", "%zu frames that are not all MACRO's letters", frames);
        m1_title_draw(out, title, VALUE_COLUMN);
    } else {
        line(out, "title:", "none; %zu frame%s of stray holes", frames, m1_text_plural(frames));
    }
}

static void describe_format(M1Buffer *out, const M1ObjectTape *tape) {
    static const char formats[][48] = {
        [M1_FORMAT_BLOCK] = "block (checksummed, as simtools macro1 punches)",
        [M1_FORMAT_READ_IN] = "read-in (no loader and no checksums)",
        [M1_FORMAT_MACRO] = "macro (checksummed, as DEC's MACRO punches)",
        [M1_FORMAT_FIELDS] = "fields (checksummed, with 16-bit addresses)",
    };
    line(out, "format:", "%s", tape->has_own_loader ? "its loader's own" : formats[tape->format]);
    describe_title(out, tape->title);
    if (tape->has_own_loader) {
        line(out, "loader:", "its own, at %04o; it was run, and these words are what it loaded",
             (unsigned)tape->loader_address);
    } else if (tape->breaks.count && tape->breaks.items[0].fault == M1_ENDS_IN_LOADER) {
        line(out, "loader:", "DAMAGED");
    } else if (tape->loader_changes) {
        line(out, "loader:", "at 7751; it differs from the usual one in %u word%s",
             tape->loader_changes, m1_text_plural(tape->loader_changes));
    } else if (tape->loader_address != M1_LOADER_ADDRESS) {
        line(out, "loader:", "the usual one, at 7751; it moves to %04o",
             (unsigned)tape->loader_address);
    } else if (tape->format != M1_FORMAT_READ_IN) {
        line(out, "loader:", "%s",
             tape->has_loader ? "the usual one, at 7751" : "none; it needs one in core already");
    }
    if (tape->image.extend_mode) {
        line(out, "", "it leaves extend mode on");
    }
    if (tape->needs_second_read_in) {
        line(out, "", "it halts before the last words, which need a second READ IN");
    }
}

// Otherwise the tape's blocks are only the runs of consecutive words in its image.
static bool has_checked_blocks(const M1ObjectTape *tape) {
    return tape->format != M1_FORMAT_READ_IN && !tape->has_own_loader;
}

// The pairs for a second READ IN follow the last block, and have no checksum to lose.
static bool is_cut_off(const M1ObjectTape *tape, const M1TapeBlock *block) {
    return block == &tape->blocks.items[tape->blocks.count - 1] && !block->is_checked &&
           !tape->needs_second_read_in;
}

// Counts the words that are loaded from `first` up to `end`, and describes them if there are any.
static size_t describe_range(M1Buffer *out, const char *name, const M1Image *image, uint32_t first,
                             uint32_t end) {
    size_t words = 0;
    uint32_t lowest = 0;
    uint32_t highest = 0;
    for (uint32_t address = first; address < end; address++) {
        if (m1_image_loads(image, address)) {
            lowest = words++ ? lowest : address;
            highest = address;
        }
    }
    if (words) {
        line(out, name, "%zu, from %04o to %04o", words, (unsigned)lowest, (unsigned)highest);
    }
    return words;
}

static void describe_words(M1Buffer *out, const M1ObjectTape *tape) {
    const M1Image *image = &tape->image;
    if (!describe_range(out, "words:", image, 0, image->end)) {
        line(out, "words:", "none");
        return;
    }
    bool is_extended = m1_image_first_beyond_field_0(image) != 0;
    for (uint32_t field = 0; is_extended && field < image->end; field += M1_FIELD_WORDS) {
        const char *name =
            m1_buffer_format(out->arena, "field %o:", (unsigned)m1_address_field(field));
        describe_range(out, name, image, field, field + M1_FIELD_WORDS);
    }
    size_t blocks = tape->blocks.count;
    if (!has_checked_blocks(tape)) {
        return;
    }
    label(out, "blocks:");
    m1_buffer_printf(out, "%zu; ", blocks);
    if (tape->bad_checksums) {
        m1_buffer_printf(out, "%zu BAD checksum%s", tape->bad_checksums,
                         m1_text_plural(tape->bad_checksums));
    } else {
        m1_buffer_text(out, "no bad checksum");
    }
    m1_buffer_text(
        out, is_cut_off(tape, &tape->blocks.items[blocks - 1]) ? "; the last is cut off\n" : "\n");
}

static void describe_start(M1Buffer *out, const M1ObjectTape *tape) {
    unsigned frame = tape->last_frame;
    if (tape->ending == M1_ENDS_EARLY) {
        line(out, "start:", "none; the tape runs out");
    } else if (tape->ending == M1_ENDS_AT_LOADER_FAULT) {
        line(out, "start:", "none; the loader FAILS at frame %u", frame);
    } else if (tape->ending == M1_ENDS_AT_START && !tape->image.has_start) {
        line(out, "start:", "none; the loader halts at frame %u", frame);
    } else if (tape->ending != M1_ENDS_AT_START) {
        line(out, "start:", "none; reading stops at %06o, at frame %u", (unsigned)tape->last_word,
             frame);
    } else {
        bool is_bare = !tape->image.start && !m1_image_loads(&tape->image, 0);
        line(out, "start:", "%04o, at frame %u%s", (unsigned)tape->image.start, frame,
             is_bare ? "; this is what a bare 'start' gives" : "");
    }
}

// Tells what will not load a sound tape. The facts are those of the table in macro1-tapes(5).
static void describe_failures(M1Buffer *out, const M1ObjectTape *tape) {
    if (tape->format == M1_FORMAT_READ_IN && !tape->has_own_loader) {
        M1WordReader reader = m1_words_at(tape->file, tape->end);
        M1Word word = 0;
        line(out, "not with:", "SIMH's 'load -b', which reports a format error");
        if (!m1_words_next(&reader, &word)) {
            line(out, "", "the MiSTer core, which starts only if a word follows the start word");
        }
        return;
    }
    bool is_period = tape->format != M1_FORMAT_FIELDS && !tape->has_own_loader;
    line(out, "not with:", "the PiDP-1's 'l' or SIMH's 'load', which take only the loader");
    line(out, "", is_period ? "MAME, which fills core with rubbish" : "SIMH's 'load -b'");
    if (!m1_image_first_beyond_field_0(&tape->image)) {
        line(out, "", "('macro1-tape convert --format=read-in' makes a tape for %s)",
             is_period ? "these" : "'l'");
    }
}

static void describe_loading(M1Buffer *out, const M1ObjectTape *tape) {
    const char *name = name_of(out->arena, tape->file);
    if (tape->format != M1_FORMAT_READ_IN && !tape->has_loader) {
        line(out, "in SIMH:", "after a tape that has the loader: attach ptr %s", name);
        line(out, "", "go 7751");
        line(out, "not with:", "READ IN, which would take its blocks for pairs");
        return;
    }
    bool is_extended = tape->image.end > M1_FIELD_WORDS;
    if (is_extended) {
        line(out, "in SIMH:", "set cpu 64k");
    }
    line(out, is_extended ? "" : "in SIMH:", "attach ptr %s", name);
    line(out, "", "boot ptr");
    if (tape->needs_second_read_in) {
        line(out, "", "deposit ta %o", (unsigned)m1_address_field_start(tape->loader_address));
        line(out, "", "deposit extm_init 1");
        line(out, "", "boot ptr");
    }
    if (!m1_object_is_sound(tape)) {
        return;
    }
    if (!tape->has_own_loader && tape->format != M1_FORMAT_FIELDS) {
        line(out, "or:", "load %s%s", tape->format == M1_FORMAT_READ_IN ? "" : "-b ", name);
        line(out, "", "go");
    }
    describe_failures(out, tape);
}

static void list_blocks(M1Buffer *out, const M1ObjectTape *tape) {
    bool has_sums = has_checked_blocks(tape);
    if (tape->blocks.count) {
        m1_buffer_text(out, tape->has_own_loader ? "             " : "      frame  ");
        m1_core_map_heading(out, &tape->image, "range");
        m1_buffer_text(out, has_sums ? "  checksum\n" : "\n");
    }
    for (size_t i = 0; i < tape->blocks.count; i++) {
        const M1TapeBlock *block = &tape->blocks.items[i];
        if (i == MOST_BLOCKS_LISTED) {
            line(out, "", "and %zu more", tape->blocks.count - i);
            break;
        }
        if (!block->count) {
            continue;
        }
        if (tape->has_own_loader) {
            m1_buffer_fill(out, ' ', VALUE_COLUMN - 2);
        } else {
            m1_buffer_decimal(out, block->frame, VALUE_COLUMN - 2);
        }
        m1_buffer_text(out, "  ");
        m1_core_map_range(out, &tape->image, block->first, block->count);
        if (block->is_checked) {
            m1_buffer_text(out, "  ");
            m1_buffer_octal(out, block->checksum, 6);
        }
        if (!m1_object_block_is_sound(block)) {
            m1_buffer_printf(out, " BAD: the words add up to %06o", (unsigned)block->sum);
        } else if (block->is_checked && block->checksum == M1_MINUS_ZERO) {
            m1_buffer_text(out, " minus zero: the loader halts here, and Continue goes on");
        } else if (block->is_loaders) {
            m1_buffer_text(out, " for the loader itself");
        }
        m1_buffer_text(out, has_sums && is_cut_off(tape, block) ? "  cut off\n" : "\n");
    }
}

static bool holds_symbols(const M1ObjectTape *tape) {
    return tape->blocks.count && !tape->has_own_loader && m1_object_is_sound(tape) &&
           m1_symbol_tape_is_table(tape);
}

static size_t count_frames_after(const M1ObjectTape *tape) {
    size_t frames = 0;
    for (uint32_t at = tape->end; at < tape->file->size; at++) {
        frames += tape->file->text[at] != 0;
    }
    return frames;
}

// Describes the programs after the first into `rest`, and sums them up in a line of `out`.
static void describe_what_follows(M1Buffer *out, M1Buffer *rest, M1ObjectTape *tape) {
    const char *name = tape->ending == M1_ENDS_AT_START ? "behind it:" : "unread:";
    while (m1_object_read_next(tape, out->arena)) {
        const char *what = holds_symbols(tape) ? "a table of symbols" : "a program";
        line(out, name, "%s at frame %u, never loaded (see below)", what, (unsigned)tape->begin);
        m1_buffer_printf(rest, "\nBehind the start word, at frame %u: %s\n", (unsigned)tape->begin,
                         what);
        describe_format(rest, tape);
        describe_words(rest, tape);
        describe_start(rest, tape);
        list_blocks(rest, tape);
        name = "";
    }
    size_t frames = count_frames_after(tape);
    if (frames) {
        bool is_all = tape->ending == M1_ENDS_AT_START && tape->number + 1 < M1_MOST_PROGRAMS;
        line(out, name, "%zu punched frame%s%s", frames, m1_text_plural(frames),
             is_all ? " of no program" : "");
    } else if (*name && tape->ending == M1_ENDS_AT_START) {
        line(out, name, "nothing");
    }
}

static void describe_data_tape(M1Buffer *out, const M1ObjectTape *tape) {
    const char *name = name_of(out->arena, tape->file);
    M1WordReader reader = m1_words_at(tape->file, 0);
    M1Buffer first_words = {.arena = out->arena};
    size_t words = 0;
    for (M1Word word = 0; m1_words_next(&reader, &word); words++) {
        if (words < FIRST_WORDS_SHOWN) {
            m1_buffer_printf(&first_words, " %06o", (unsigned)word);
        }
    }
    m1_buffer_printf(out, "%s: a data tape of %u frames\n", name, (unsigned)tape->file->size);
    describe_title(out, tape->title);
    line(out, "words:", "%zu:%s%s", words, m1_buffer_string(&first_words),
         words > FIRST_WORDS_SHOWN ? " ..." : "");
    line(out, "loader:", "none, and no addresses; it is for a running program to read");
    line(out, "to use:", "macro1-sim PROGRAM --reader %s", name);
    line(out, "in SIMH:", "attach ptr %s, once the program is loaded", name);
}

void m1_describe_object_tape(M1Buffer *out, M1ObjectTape *tape, M1Diagnostics *diags) {
    const M1File *file = tape->file;
    if (tape->is_data) {
        describe_data_tape(out, tape);
        return;
    }
    m1_object_check(tape, diags);
    m1_buffer_printf(out, "%s: %s tape of %u frames\n", name_of(out->arena, file),
                     holds_symbols(tape) ? "a symbol" : "an object", (unsigned)file->size);
    describe_format(out, tape);
    describe_words(out, tape);
    for (size_t i = 0; i < tape->breaks.count; i++) {
        line(out, i ? "" : "damaged:", "frames %u to %u", (unsigned)tape->breaks.items[i].frame,
             (unsigned)tape->breaks.items[i].resumed - 1);
    }
    describe_start(out, tape);
    M1Buffer rest = {.arena = out->arena};
    if (!holds_symbols(tape)) {
        describe_loading(&rest, tape);
    }
    list_blocks(&rest, tape);
    describe_what_follows(out, &rest, tape);
    m1_buffer_append(out, rest.items, rest.count);
}

void m1_describe_source_tape(M1Buffer *out, const M1File *file, M1Diagnostics *diags) {
    M1Buffer text = {.arena = out->arena};
    M1SourceTapeCounts counts = m1_source_tape_read(&text, file, M1_TEXT_AS_SOURCE, diags);
    const char *name = name_of(out->arena, file);
    m1_buffer_printf(out, "%s: a FIO-DEC source tape of %u frames\n", name, (unsigned)file->size);
    const char *title = m1_buffer_string(&text);
    title += strspn(title, " \n");
    size_t length = strcspn(title, "\n");
    line(out, "title:", "%s%s",
         shown(out->arena, title, length < LONGEST_FIRST_LINE ? length : LONGEST_FIRST_LINE),
         length > LONGEST_FIRST_LINE ? "..." : "");
    line(out, "text:", "%zu character%s, %zu line%s, %zu stop code%s", counts.characters,
         m1_text_plural(counts.characters), counts.lines, m1_text_plural(counts.lines),
         counts.stop_codes, m1_text_plural(counts.stop_codes));
    if (counts.bad_parity) {
        line(out, "parity:", "%zu BAD frame%s", counts.bad_parity,
             m1_text_plural(counts.bad_parity));
    } else {
        line(out, "parity:", "good");
    }
    if (counts.deleted) {
        line(out, "deleted:", "%zu frame%s with the seventh hole", counts.deleted,
             m1_text_plural(counts.deleted));
    }
    line(out, "to read:", "macro1-tape to-text %s", name);
    line(out, "in SIMH:", "attach ptr %s (for a running program to read)", name);
}
