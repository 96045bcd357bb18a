// Nothing on a tape names its format, so it is told from what the first words would do.

#include "tape/object_tape.h"

#include "tape/loader.h"

enum { LARGEST_LOADER = 0200, LEAST_MACRO_GAP = 20 };

#define INSTRUCTION_MASK (M1_OPCODE_MASK | M1_INDIRECT)
#define JUMP_TO_LOADER (M1_OP_JMP + M1_LOADER_ADDRESS)

typedef struct {
    const uint8_t *frames;
    uint32_t size, at;
    uint32_t word_frame; // where the last word began
} Reader;

// As the reader does in binary mode, this passes over frames that lack the eighth hole.
static bool next_frame(Reader *reader) {
    while (reader->at < reader->size && !(reader->frames[reader->at] & M1_HOLE_8)) {
        reader->at++;
    }
    return reader->at < reader->size;
}

static bool next_word(Reader *reader, M1Word *word) {
    next_frame(reader);
    reader->word_frame = reader->at;
    M1Word value = 0;
    for (int i = 0; i < 3; i++) {
        if (!next_frame(reader)) {
            return false;
        }
        value = value << 6 | (reader->frames[reader->at++] & 077U);
    }
    *word = value;
    return true;
}

static bool is_dio(M1Word word) {
    return (word & INSTRUCTION_MASK) == M1_OP_DIO;
}

static bool is_block_end(M1Word first, M1Word end) {
    return first < end && end <= M1_OP_DIO + M1_CORE_WORDS;
}

// Reads the word that begins a pair or a block. Returns false, with the ending set, at any other.
static bool next_address(M1ObjectTape *tape, Reader *reader) {
    if (!next_word(reader, &tape->last_word)) {
        tape->ending = M1_ENDS_EARLY;
    } else if ((tape->last_word & M1_OPCODE_MASK) == M1_OP_JMP) {
        tape->ending = M1_ENDS_AT_START;
    } else if (!is_dio(tape->last_word)) {
        tape->ending = M1_ENDS_AT_BAD_WORD;
    } else {
        tape->ending = M1_ENDS_EARLY; // unless the rest comes
        return true;
    }
    return false;
}

static M1TapeBlock *add_block(M1ObjectTape *tape, M1Arena *arena, uint32_t frame, M1Word first) {
    M1_PUSH(arena, &tape->blocks) =
        (M1TapeBlock){.frame = frame, .first = (uint16_t)(first & M1_ADDRESS_MASK)};
    return &tape->blocks.items[tape->blocks.count - 1];
}

static void read_pairs(M1ObjectTape *tape, M1Arena *arena, Reader *reader) {
    M1TapeBlock *run = NULL;
    while (next_address(tape, reader)) {
        uint32_t address = tape->last_word & M1_ADDRESS_MASK;
        uint32_t frame = reader->word_frame;
        M1Word word = 0;
        if (!next_word(reader, &word)) {
            return;
        }
        if (!run || address != (uint32_t)run->first + run->count) {
            run = add_block(tape, arena, frame, address);
        }
        run->count++;
        m1_image_store(&tape->image, address, word);
    }
}

// Reads the rest of a block whose first word has come, into the image if there is one. Returns
// false if the tape ends in it.
static bool read_block_words(Reader *reader, M1TapeBlock *block, M1Word end, M1Image *image) {
    M1Word sum = m1_word_add(M1_OP_DIO + block->first, end);
    for (uint32_t address = block->first; address < end - M1_OP_DIO; address++) {
        M1Word word = 0;
        if (!next_word(reader, &word)) {
            return false;
        }
        if (image) {
            m1_image_store(image, address, word);
        }
        block->count++;
        sum = m1_word_add(sum, word);
    }
    block->sum = sum % M1_MINUS_ZERO;
    block->is_checked = next_word(reader, &block->checksum);
    return block->is_checked;
}

static void read_blocks(M1ObjectTape *tape, M1Arena *arena, Reader *reader) {
    while (next_address(tape, reader)) {
        M1Word first = tape->last_word;
        uint32_t frame = reader->word_frame;
        if (!next_word(reader, &tape->last_word)) {
            return;
        }
        if (!is_block_end(first, tape->last_word)) {
            tape->ending = M1_ENDS_AT_BAD_END;
            return;
        }
        M1TapeBlock *block = add_block(tape, arena, frame, first);
        if (!read_block_words(reader, block, tape->last_word, &tape->image)) {
            return;
        }
        tape->bad_checksums += !m1_object_block_is_sound(block);
    }
}

// Whether a block comes next. One whose checksum fails counts if blank tape follows it, as it never
// does a word in the midst of read-in pairs.
static bool block_is_next(Reader reader) {
    M1Word first = 0;
    M1Word end = 0;
    if (!next_word(&reader, &first) || !next_word(&reader, &end) || !is_dio(first) ||
        !is_block_end(first, end)) {
        return false;
    }
    M1TapeBlock block = {.first = (uint16_t)(first & M1_ADDRESS_MASK)};
    if (!read_block_words(&reader, &block, end, NULL)) {
        return false;
    }
    bool has_gap = reader.at < reader.size && !reader.frames[reader.at];
    return m1_object_block_is_sound(&block) || (has_gap && next_word(&reader, &end));
}

static unsigned count_loader_changes(const M1Image *image) {
    unsigned changes = 0;
    for (unsigned i = 0; i < M1_LOADER_WORDS; i++) {
        changes +=
            i != M1_LOADER_SCRATCH && image->words[M1_LOADER_ADDRESS + i] != m1_loader_word(i);
    }
    return changes;
}

// Takes the loader out of what was read in, and leaves any words below it.
static void drop_loader(M1ObjectTape *tape) {
    for (uint32_t address = M1_LOADER_ADDRESS; address < M1_CORE_WORDS; address++) {
        tape->image.words[address] = 0;
        tape->image.use[address] = M1_USE_FREE;
    }
    size_t kept = 0;
    for (size_t i = 0; i < tape->blocks.count; i++) {
        M1TapeBlock run = tape->blocks.items[i];
        if (run.first < M1_LOADER_ADDRESS) {
            uint16_t room = (uint16_t)(M1_LOADER_ADDRESS - run.first);
            run.count = run.count < room ? run.count : room;
            tape->blocks.items[kept++] = run;
        }
    }
    tape->blocks.count = kept;
}

// MACRO's format shows in a title, in the loader's scratch word, or in a long gap before the first
// block, where simtools macro1 has a short one.
static bool looks_like_macros(const M1ObjectTape *tape, Reader reader) {
    uint32_t gap_begins = reader.at;
    next_frame(&reader);
    return tape->title.size || tape->image.words[M1_LOADER_ADDRESS + M1_LOADER_SCRATCH] ||
           (tape->has_loader && reader.at - gap_begins >= LEAST_MACRO_GAP);
}

// Returns whether blocks follow.
static bool read_head(M1ObjectTape *tape, M1Arena *arena, Reader *reader) {
    if (block_is_next(*reader)) {
        return true;
    }
    read_pairs(tape, arena, reader);
    if (tape->ending != M1_ENDS_AT_START || tape->last_word != JUMP_TO_LOADER) {
        return false;
    }
    unsigned changes = count_loader_changes(&tape->image);
    if (changes && !block_is_next(*reader)) {
        return false;
    }
    tape->has_loader = m1_image_loads(&tape->image, M1_LOADER_ADDRESS);
    tape->loader_changes = tape->has_loader ? changes : 0;
    return true;
}

static bool reads_tape(M1Word word) {
    return m1_instruction_group(word) == M1_GROUP_IOT && ((word & 077) == 1 || (word & 077) == 2);
}

// A short routine with more words behind it is a loader if it reads tape, or leads back into the
// block loader.
static bool is_own_loader(const M1ObjectTape *tape, Reader reader) {
    const M1Image *image = &tape->image;
    M1Word word = 0;
    M1Word second = 0;
    if (!next_word(&reader, &word) || !next_word(&reader, &second)) {
        return false;
    }
    size_t count = 0;
    bool reads = false;
    for (uint32_t address = 0; address < M1_CORE_WORDS && count <= LARGEST_LOADER; address++) {
        if (m1_image_loads(image, address)) {
            word = image->words[address];
            bool reenters = word == JUMP_TO_LOADER || address + 1 == M1_LOADER_ADDRESS;
            reads |= reads_tape(word) || (tape->has_loader && reenters);
            count++;
        }
    }
    return reads && count <= LARGEST_LOADER && m1_image_loads(image, image->start);
}

// The loader executes the start word, so an indirect one starts where its pointers lead.
static uint32_t start_of(const M1Image *image, M1Word jump) {
    for (uint32_t levels = 0; jump & M1_INDIRECT && levels < M1_CORE_WORDS; levels++) {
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

static void read_from(M1ObjectTape *tape, M1Arena *arena, const M1File *file, uint32_t from) {
    memset(tape, 0, sizeof *tape);
    Reader reader = {(const uint8_t *)file->text, file->size, from, from};
    next_frame(&reader);
    tape->file = file;
    tape->begin = reader.at;
    tape->title = without_blanks(reader.frames + from, reader.frames + reader.at);
    tape->format = M1_FORMAT_READ_IN;
    if (read_head(tape, arena, &reader)) {
        tape->format = looks_like_macros(tape, reader) ? M1_FORMAT_MACRO : M1_FORMAT_BLOCK;
        drop_loader(tape);
        read_blocks(tape, arena, &reader);
    }
    tape->last_frame = reader.word_frame;
    tape->end = reader.at;
    if (tape->ending == M1_ENDS_AT_START) {
        tape->image.has_start = true;
        tape->image.start = start_of(&tape->image, tape->last_word);
        tape->has_own_loader = is_own_loader(tape, reader);
    }
}

M1ObjectTape *m1_object_read(M1Arena *arena, const M1File *file) {
    M1ObjectTape *tape = M1_NEW(arena, M1ObjectTape, 1);
    read_from(tape, arena, file, 0);
    return tape;
}

// The word behind the start word, or 0.
static M1Word word_behind(const M1ObjectTape *tape) {
    Reader reader = {(const uint8_t *)tape->file->text, tape->file->size, tape->end, 0};
    M1Word word = 0;
    return tape->ending == M1_ENDS_AT_START && next_word(&reader, &word) ? word : 0;
}

// MACRO's symbol punch has no loader, and begins with a jump to the one that is still in core.
bool m1_object_read_next(M1ObjectTape *tape, M1Arena *arena) {
    M1Word word = word_behind(tape);
    unsigned number = tape->number + 1;
    if ((!is_dio(word) && word != JUMP_TO_LOADER) || number == M1_MOST_PROGRAMS) {
        return false;
    }
    read_from(tape, arena, tape->file, tape->end);
    tape->number = number;
    return true;
}

static void report_ending(const M1ObjectTape *tape, M1Diagnostics *diags) {
    M1Span span = m1_object_span(tape, tape->last_frame);
    const M1TapeBlock *last =
        tape->blocks.count ? &tape->blocks.items[tape->blocks.count - 1] : NULL;
    unsigned word = tape->last_word;
    if (tape->ending == M1_ENDS_AT_BAD_WORD) {
        m1_diag_report(diags, M1_E_TAPE_FORMAT, span,
                       "found %06o where %s (dio) or the start word (jmp) should be", word,
                       tape->format == M1_FORMAT_READ_IN ? "an address" : "a block's address");
    } else if (tape->ending == M1_ENDS_AT_BAD_END) {
        m1_diag_report(diags, M1_E_TAPE_FORMAT, span,
                       "found %06o where the end address of a block should be", word);
    } else if (tape->begin == tape->file->size) {
        m1_diag_report(diags, M1_E_TAPE_FORMAT, span, "there is no binary word on this tape");
    } else if (tape->format != M1_FORMAT_READ_IN && last && !last->is_checked) {
        m1_diag_report(diags, M1_E_TAPE_TRUNCATED, span,
                       "the tape is truncated: it ends in the block for %04o", last->first);
    } else {
        m1_diag_report(diags, M1_E_TAPE_TRUNCATED, span,
                       "the tape is truncated: it ends before its start word");
    }
}

bool m1_object_check(const M1ObjectTape *tape, M1Diagnostics *diags) {
    for (size_t i = 0; i < tape->blocks.count && tape->bad_checksums; i++) {
        const M1TapeBlock *block = &tape->blocks.items[i];
        if (!m1_object_block_is_sound(block)) {
            m1_diag_report(diags, M1_E_TAPE_CHECKSUM, m1_object_span(tape, block->frame),
                           "bad checksum in the block for %04o-%04o: the tape has %06o, and the "
                           "words add up to %06o",
                           block->first, block->first + block->count - 1U,
                           (unsigned)block->checksum, (unsigned)block->sum);
        }
    }
    if (tape->ending != M1_ENDS_AT_START) {
        report_ending(tape, diags);
    }
    return m1_object_is_sound(tape);
}

bool m1_object_check_image(const M1ObjectTape *tape, M1Diagnostics *diags) {
    M1Span span = m1_object_span(tape, tape->last_frame);
    if (tape->has_own_loader) {
        M1Diagnostic *report =
            m1_diag_report(diags, M1_E_TAPE_OWN_LOADER, span,
                           "this tape has a loader of its own at %04o, so only running it gives "
                           "the image",
                           (unsigned)tape->image.start);
        m1_diag_note(diags, report, (M1Span){0}, "'macro1-sim --dump' runs it and shows core");
    } else if (is_dio(word_behind(tape))) {
        m1_diag_report(diags, M1_W_TAPE_BEHIND_START, span,
                       "more words follow this start word, and are left out as they never load; "
                       "'macro1-tape info' shows them");
    }
    return m1_object_check(tape, diags) && !tape->has_own_loader;
}
