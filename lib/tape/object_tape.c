// Nothing on a tape names its format, so it is told from what the first words would do. They are
// read as pairs, as READ IN reads them. If the pairs turn out to be one of the loaders that we
// know, the loader is taken out of the image again, and its blocks are read.

#include "tape/object_tape.h"

#include "tape/blocks.h"

enum { LEAST_MACRO_GAP = 20, FRAMES_IN_PAIR = 6, PAIRS_SAMPLED = 16 };

#define JUMP_TO_LOADER (M1_OP_JMP + M1_LOADER_ADDRESS)

// Counts the words that differ from the loader of the tape's format, and keeps the first. `frames`
// tells where each was punched. One that is missing is reported at the jump to the loader.
static unsigned find_loader_changes(M1ObjectTape *tape, const uint32_t *frames, uint32_t jump) {
    bool is_ours = tape->format == M1_FORMAT_FIELDS;
    unsigned changes = 0;
    for (unsigned i = 0; i < (is_ours ? (unsigned)M1_FIELDS_LOADER_WORDS : M1_LOADER_WORDS); i++) {
        M1Word word = tape->image.words[M1_LOADER_ADDRESS + i];
        M1Word usual = is_ours ? m1_fields_loader_word(M1_LOADER_ADDRESS, i) : m1_loader_word(i);
        if (word != usual && (is_ours || i != M1_LOADER_SCRATCH) && !changes++) {
            tape->odd_word =
                (M1OddWord){M1_LOADER_ADDRESS + i, frames[i] ? frames[i] : jump, word, usual};
        }
    }
    return changes;
}

// Returns whether the loader for fields lies at `address`, even if it is damaged or cut short: of
// the words that the image has there, more than a few and more than half are the loader's.
static bool holds_fields_loader(const M1Image *image, uint32_t address) {
    enum { FEW = 3 };
    unsigned words = 0;
    unsigned same = 0;
    for (unsigned i = 0; i < M1_FIELDS_LOADER_WORDS; i++) {
        words += m1_image_loads(image, address + i);
        same += m1_image_word(image, address + i) == m1_fields_loader_word(address, i);
    }
    return same > FEW && same * 2 > words;
}

static void unload(M1Image *image, uint32_t first, uint32_t count) {
    for (uint32_t address = first; address < first + count && address < image->end; address++) {
        m1_image_set(image, address, M1_USE_FREE, 0);
    }
}

// Takes the loader out of what was read in, and leaves any words below it.
static void drop_loader(M1ObjectTape *tape) {
    unload(&tape->image, M1_LOADER_ADDRESS, M1_LOADER_ROOM);
    size_t kept = 0;
    for (size_t i = 0; i < tape->blocks.count; i++) {
        M1TapeBlock run = tape->blocks.items[i];
        if (run.first < M1_LOADER_ADDRESS) {
            uint32_t room = M1_LOADER_ADDRESS - run.first;
            run.count = run.count < room ? run.count : room;
            tape->blocks.items[kept++] = run;
        }
    }
    tape->blocks.count = kept;
}

// MACRO's format shows in a title, in the loader's scratch word, or in a long gap before the first
// block, where simtools macro1 has a short one.
static bool looks_like_macros(const M1ObjectTape *tape, M1WordReader reader) {
    uint32_t gap_begins = reader.at;
    m1_words_skip_gap(&reader);
    return tape->title.size || tape->image.words[M1_LOADER_ADDRESS + M1_LOADER_SCRATCH] ||
           (tape->has_loader && reader.at - gap_begins >= LEAST_MACRO_GAP);
}

// Returns whether the pairs were a loader, as far as they went, and end in anything but a jump to
// it.
static bool breaks_off_in_loader(const M1ObjectTape *tape, const M1WordReader *reader) {
    if (reader->word_frame - tape->begin > M1_LOADER_FRAMES) {
        return false;
    }
    bool has_begun = tape->blocks.count && tape->blocks.items[0].first >= M1_LOADER_ADDRESS;
    if (tape->ending != M1_ENDS_AT_START) {
        return tape->ending == M1_ENDS_AT_BAD_WORD && (has_begun || tape->blocks.count <= 1);
    }
    bool is_known = tape->format == M1_FORMAT_FIELDS ||
                    tape->image.words[M1_LOADER_ADDRESS] == m1_loader_word(0);
    return has_begun && is_known && tape->last_word != JUMP_TO_LOADER &&
           (tape->last_word & M1_INDIRECT ||
            !m1_image_loads(&tape->image, tape->last_word & M1_ADDRESS_MASK));
}

// Reads the pairs at the head of the tape, and returns whether blocks follow. If so, the tape's
// format is that of its blocks.
static bool read_head(M1ObjectTape *tape, M1WordReader *reader) {
    tape->format = M1_FORMAT_BLOCK;
    if (m1_blocks_is_next(tape->format, *reader)) {
        return true;
    }
    uint32_t frames[M1_LOADER_ROOM] = {0};
    m1_blocks_read_pairs(tape, reader, 0, frames);
    if (holds_fields_loader(&tape->image, M1_LOADER_ADDRESS)) {
        tape->format = M1_FORMAT_FIELDS;
    }
    if (breaks_off_in_loader(tape, reader) &&
        m1_blocks_resume(tape->format, reader, reader->word_frame)) {
        M1_PUSH(tape->image.arena, &tape->breaks) =
            (M1TapeBreak){M1_ENDS_IN_LOADER, tape->last_word, reader->word_frame, reader->at};
        tape->has_loader = true;
        return true;
    }
    if (tape->ending != M1_ENDS_AT_START || tape->last_word != JUMP_TO_LOADER) {
        return false;
    }
    unsigned changes = find_loader_changes(tape, frames, reader->word_frame);
    if (changes && !m1_blocks_is_next(tape->format, *reader)) {
        return false;
    }
    tape->has_loader =
        m1_image_loads(&tape->image, M1_LOADER_ADDRESS) || changes < M1_LOADER_WORDS / 2;
    tape->loader_changes = tape->has_loader ? changes : 0;
    return true;
}

// Reads blocks up to the one that replaces the loader's exit, and takes the start address from it.
// Returns whether that block makes the loader jump there. Otherwise it halts, or was never found.
static bool read_to_exit(M1ObjectTape *tape, M1WordReader *reader) {
    m1_blocks_read(tape, reader);
    if (tape->ending != M1_ENDS_AT_START) {
        return false;
    }
    M1TapeBlock *last = &tape->blocks.items[tape->blocks.count - 1];
    const M1Word *words = &tape->image.words[last->first];
    tape->needs_second_read_in = words[1] == M1_OP_HLT;
    tape->image.start = words[1] % M1_ADDRESSES;
    last->is_loaders = true;
    reader->word_frame = last->frame;
    unload(&tape->image, last->first, last->count);
    return !tape->needs_second_read_in;
}

// The loader at 7751 may start a copy of itself, which loads the program. That in turn may halt for
// a second READ IN.
static void read_fields(M1ObjectTape *tape, M1WordReader *reader) {
    M1Image *image = &tape->image;
    image->extend_mode = true;
    if (read_to_exit(tape, reader) && holds_fields_loader(image, image->start)) {
        tape->loader_address = image->start;
        image->start = 0;
        unload(image, tape->loader_address, M1_LOADER_ROOM);
        M1_EACH (M1TapeBlock, block, tape->blocks) {
            block->is_loaders |= block->first == tape->loader_address;
        }
        read_to_exit(tape, reader);
    }
    if (tape->needs_second_read_in) {
        m1_blocks_read_pairs(tape, reader, tape->loader_address, NULL);
        image->start = m1_address_operand(tape->loader_address, tape->last_word);
    }
}

// The loader executes the start word, so an indirect one starts where its pointers lead.
static uint32_t start_of(const M1Image *image, M1Word jump) {
    for (uint32_t levels = 0; jump & M1_INDIRECT && levels < M1_FIELD_WORDS; levels++) {
        jump = image->words[jump & M1_ADDRESS_MASK];
    }
    return jump & M1_ADDRESS_MASK;
}

static M1Bytes without_blanks(const uint8_t *first, const uint8_t *end) {
    while (first < end && !*first) {
        first++;
    }
    while (end > first && !end[-1]) {
        end--;
    }
    return (M1Bytes){first, (size_t)(end - first)};
}

// Returns whether most of the first frames that would begin a pair are those of `dio`. Every frame
// is tried as the first, so that a read-in tape is still known when its first word is damaged.
static bool has_rhythm_of_pairs(M1WordReader reader) {
    unsigned dios[FRAMES_IN_PAIR] = {0};
    unsigned most = 0;
    unsigned frames = 0;
    for (; frames < PAIRS_SAMPLED * FRAMES_IN_PAIR && m1_words_skip_gap(&reader); frames++) {
        unsigned *count = &dios[frames % FRAMES_IN_PAIR];
        *count += m1_words_is_dio((reader.frames[reader.at++] & 077U) << 12);
        most = *count > most ? *count : most;
    }
    return most > 1 && most * 2 > frames / FRAMES_IN_PAIR;
}

// A tape of data has words, but neither pairs nor blocks. If its first word happens to be a jump,
// it differs from a tape that only starts a program in what follows that word.
static bool is_data(const M1ObjectTape *tape, M1WordReader after) {
    M1Word word = 0;
    bool only_starts = tape->ending == M1_ENDS_AT_START &&
                       (!m1_words_next(&after, &word) || m1_words_is_dio(word));
    return tape->format == M1_FORMAT_READ_IN && !tape->blocks.count &&
           tape->ending != M1_ENDS_EARLY && !only_starts &&
           !has_rhythm_of_pairs(m1_words_at(tape->file, tape->begin));
}

static void read_from(M1ObjectTape *tape, M1Arena *arena, const M1File *file, uint32_t from) {
    M1WordReader reader = m1_words_at(file, from);
    m1_words_skip_gap(&reader);
    *tape = (M1ObjectTape){.file = file,
                           .title = without_blanks(reader.frames + from, reader.frames + reader.at),
                           .loader_address = M1_LOADER_ADDRESS,
                           .begin = reader.at,
                           .image = m1_image_empty(arena)};
    if (!read_head(tape, &reader)) {
        tape->format = M1_FORMAT_READ_IN;
    } else if (tape->format == M1_FORMAT_FIELDS) {
        drop_loader(tape);
        read_fields(tape, &reader);
    } else {
        tape->format = looks_like_macros(tape, reader) ? M1_FORMAT_MACRO : M1_FORMAT_BLOCK;
        drop_loader(tape);
        m1_blocks_read(tape, &reader);
    }
    tape->last_frame = reader.word_frame;
    tape->end = reader.at;
    tape->is_data = !from && is_data(tape, reader);
    tape->ending = tape->is_data ? M1_ENDS_AT_BAD_WORD : tape->ending;
    tape->image.has_start = tape->ending == M1_ENDS_AT_START;
    if (tape->image.has_start && tape->format != M1_FORMAT_FIELDS) {
        tape->image.start = start_of(&tape->image, tape->last_word);
    }
}

M1ObjectTape *m1_object_read(M1Arena *arena, const M1File *file) {
    M1ObjectTape *tape = M1_NEW(arena, M1ObjectTape, 1);
    read_from(tape, arena, file, 0);
    return tape;
}

// Returns the word after the start word, or 0.
static M1Word word_after_start(const M1ObjectTape *tape) {
    M1WordReader reader = m1_words_at(tape->file, tape->end);
    M1Word word = 0;
    return tape->ending == M1_ENDS_AT_START && m1_words_next(&reader, &word) ? word : 0;
}

// MACRO's symbol punch has no loader, and begins with a jump to the one that is still in core.
bool m1_object_read_next(M1ObjectTape *tape, M1Arena *arena) {
    M1Word word = word_after_start(tape);
    unsigned number = tape->number + 1;
    if ((!m1_words_is_dio(word) && word != JUMP_TO_LOADER) || number == M1_MOST_PROGRAMS) {
        return false;
    }
    read_from(tape, arena, tape->file, tape->end);
    tape->number = number;
    return true;
}

void m1_object_take_image(M1ObjectTape *tape, M1Image image, uint32_t end) {
    tape->has_own_loader = true;
    tape->loader_address = tape->image.start;
    tape->image = image;
    tape->blocks.count = 0;
    for (uint32_t address = 0; address < image.end; address++) {
        if (!m1_image_loads(&image, address)) {
            continue;
        }
        if (address == m1_address_field_start(address) || !m1_image_loads(&image, address - 1)) {
            M1_PUSH(image.arena, &tape->blocks) =
                (M1TapeBlock){.frame = tape->end, .first = address};
        }
        tape->blocks.items[tape->blocks.count - 1].count++;
    }
    tape->end = tape->last_frame = end;
}

bool m1_object_has_program_after_start(const M1ObjectTape *tape) {
    return m1_words_is_dio(word_after_start(tape));
}
