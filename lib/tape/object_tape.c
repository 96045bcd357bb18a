// Nothing on a tape names its format, so it is told from what the first words would do.

#include "tape/object_tape.h"

#include "tape/loader.h"

enum { LARGEST_LOADER = 0200, LEAST_MACRO_GAP = 20, MOST_GAPS_TRIED = 2000 };

#define INSTRUCTION_MASK (M1_OPCODE_MASK | M1_INDIRECT)
#define JUMP_TO_LOADER (M1_OP_JMP + M1_LOADER_ADDRESS)

typedef struct {
    const uint8_t *frames;
    uint32_t size, at;
    uint32_t word_frame; // where the last word began
    unsigned gaps_tried; // for a place to go on from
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

// `loader_frames` takes the frame of each word of the loader.
static void read_pairs(M1ObjectTape *tape, M1Arena *arena, Reader *reader,
                       uint32_t *loader_frames) {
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
        if (address - M1_LOADER_ADDRESS < M1_LOADER_WORDS) {
            loader_frames[address - M1_LOADER_ADDRESS] = reader->word_frame;
        }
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

static bool start_word_is_next(Reader reader) {
    M1Word word = 0;
    return next_word(&reader, &word) && (word & M1_OPCODE_MASK) == M1_OP_JMP &&
           reader.at == reader.word_frame + 3 &&
           (reader.at == reader.size || !reader.frames[reader.at]);
}

// A lost or added frame puts all later words out of step, but blocks have blank tape between them.
// Moves to the first such gap from a frame on that a block or the start word follows, if any does.
static bool resume(Reader *reader, uint32_t from) {
    const uint8_t *frames = reader->frames;
    Reader ahead = *reader;
    for (ahead.at = from + 2; ahead.at < ahead.size && reader->gaps_tried < MOST_GAPS_TRIED;
         ahead.at++) {
        if (frames[ahead.at] & M1_HOLE_8 && !frames[ahead.at - 1] && !frames[ahead.at - 2]) {
            reader->gaps_tried++;
            if (block_is_next(ahead) || start_word_is_next(ahead)) {
                reader->at = ahead.at;
                return true;
            }
        }
    }
    reader->gaps_tried = MOST_GAPS_TRIED; // there is none further on either
    return false;
}

static bool resume_after_fault(M1ObjectTape *tape, M1Arena *arena, Reader *reader, uint32_t from) {
    if (!resume(reader, from)) {
        return false;
    }
    uint32_t frame = tape->ending == M1_ENDS_EARLY ? from : reader->word_frame;
    M1_PUSH(arena, &tape->breaks) = (M1TapeBreak){tape->ending, tape->last_word, frame, reader->at};
    return true;
}

// Returns false, with the ending set, at anything but a whole block.
static bool read_block(M1ObjectTape *tape, M1Arena *arena, Reader *reader) {
    if (!next_address(tape, reader)) {
        return false;
    }
    M1Word first = tape->last_word;
    uint32_t frame = reader->word_frame;
    if (!next_word(reader, &tape->last_word)) {
        return false;
    }
    if (!is_block_end(first, tape->last_word)) {
        tape->ending = M1_ENDS_AT_BAD_END;
        return false;
    }
    M1TapeBlock *block = add_block(tape, arena, frame, first);
    if (!read_block_words(reader, block, tape->last_word, &tape->image)) {
        return false;
    }
    if (!m1_object_block_is_sound(block)) {
        tape->bad_checksums++;
        Reader back = *reader;
        bool has_overrun = resume(&back, frame) && back.at < reader->at;
        reader->gaps_tried = back.gaps_tried;
        reader->at = has_overrun ? back.at : reader->at;
    }
    return true;
}

// A word out of step may look like the start word, but then it does not stand alone.
static void read_blocks(M1ObjectTape *tape, M1Arena *arena, Reader *reader) {
    for (bool goes_on = true; goes_on;) {
        next_frame(reader);
        Reader before = *reader;
        if (read_block(tape, arena, reader)) {
            continue;
        }
        bool is_damaged = tape->bad_checksums || tape->breaks.count;
        if (tape->ending == M1_ENDS_AT_START && is_damaged && !start_word_is_next(before)) {
            tape->ending = M1_ENDS_AT_BAD_WORD;
        }
        goes_on =
            tape->ending != M1_ENDS_AT_START && resume_after_fault(tape, arena, reader, before.at);
    }
}

// A word that is missing is told at the jump to the loader.
static unsigned find_loader_changes(M1ObjectTape *tape, const uint32_t *frames, uint32_t jump) {
    unsigned changes = 0;
    for (unsigned i = 0; i < M1_LOADER_WORDS; i++) {
        M1Word word = tape->image.words[M1_LOADER_ADDRESS + i];
        if (i != M1_LOADER_SCRATCH && word != m1_loader_word(i) && !changes++) {
            tape->odd_word.address = M1_LOADER_ADDRESS + i;
            tape->odd_word.frame = frames[i] ? frames[i] : jump;
            tape->odd_word.word = word;
        }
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

// Whether the pairs were the loader, as far as they went, and end in anything but a jump into it.
static bool breaks_off_in_loader(const M1ObjectTape *tape, const Reader *reader) {
    if (reader->word_frame - tape->begin > M1_LOADER_FRAMES) {
        return false;
    }
    bool has_begun = tape->blocks.count && tape->blocks.items[0].first >= M1_LOADER_ADDRESS;
    return tape->ending == M1_ENDS_AT_START
               ? has_begun && tape->last_word != JUMP_TO_LOADER &&
                     tape->image.words[M1_LOADER_ADDRESS] == m1_loader_word(0) &&
                     (tape->last_word & M1_INDIRECT ||
                      !m1_image_loads(&tape->image, tape->last_word & M1_ADDRESS_MASK))
               : tape->ending == M1_ENDS_AT_BAD_WORD && (has_begun || tape->blocks.count <= 1);
}

// Returns whether blocks follow.
static bool read_head(M1ObjectTape *tape, M1Arena *arena, Reader *reader) {
    if (block_is_next(*reader)) {
        return true;
    }
    uint32_t frames[M1_LOADER_WORDS] = {0};
    read_pairs(tape, arena, reader, frames);
    if (breaks_off_in_loader(tape, reader) && resume(reader, reader->word_frame)) {
        M1_PUSH(arena, &tape->breaks) =
            (M1TapeBreak){M1_ENDS_IN_LOADER, tape->last_word, reader->word_frame, reader->at};
        tape->has_loader = true;
        return true;
    }
    if (tape->ending != M1_ENDS_AT_START || tape->last_word != JUMP_TO_LOADER) {
        return false;
    }
    unsigned changes = find_loader_changes(tape, frames, reader->word_frame);
    if (changes && !block_is_next(*reader)) {
        return false;
    }
    tape->has_loader =
        m1_image_loads(&tape->image, M1_LOADER_ADDRESS) || changes < M1_LOADER_WORDS / 2;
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
    *tape = (M1ObjectTape){.image = m1_image_empty(arena)};
    Reader reader = {(const uint8_t *)file->text, file->size, from, from, 0};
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
    Reader reader = {(const uint8_t *)tape->file->text, tape->file->size, tape->end, 0, 0};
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

bool m1_object_has_program_behind(const M1ObjectTape *tape) {
    return !tape->has_own_loader && is_dio(word_behind(tape));
}
