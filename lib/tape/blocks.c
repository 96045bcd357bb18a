// A block is its first address, the address after its last, its words, and the ones' complement sum
// of all those. The formats differ only in how they write the two addresses.
//
// A frame that is lost or added puts every later word out of step. Blocks have blank tape between
// them, however, so after damage reading goes on at the next gap that a block follows.

#include "tape/blocks.h"

enum { MOST_GAPS_TRIED = 2000 };

static bool is_first_address(M1TapeFormat format, M1Word word) {
    return format == M1_FORMAT_FIELDS ? word < M1_ADDRESSES : m1_words_is_dio(word);
}

static bool is_end_address(M1Word first, M1Word end) {
    return first < end && end <= m1_address_field_end(first);
}

static bool is_start_word(M1TapeFormat format, M1Word word) {
    return format != M1_FORMAT_FIELDS && (word & M1_OPCODE_MASK) == M1_OP_JMP;
}

// Reads the word that begins a pair or a block. Returns false, with the ending set, at any other.
static bool next_address(M1ObjectTape *tape, M1TapeFormat format, M1WordReader *reader) {
    tape->ending = M1_ENDS_EARLY; // unless the rest comes
    if (!m1_words_next(reader, &tape->last_word)) {
        return false;
    }
    if (is_first_address(format, tape->last_word)) {
        return true;
    }
    tape->ending = is_start_word(format, tape->last_word) ? M1_ENDS_AT_START : M1_ENDS_AT_BAD_WORD;
    return false;
}

static M1TapeBlock *add_block(M1ObjectTape *tape, uint32_t frame, uint32_t first) {
    M1_PUSH(tape->image.arena, &tape->blocks) = (M1TapeBlock){.frame = frame, .first = first};
    return &tape->blocks.items[tape->blocks.count - 1];
}

void m1_blocks_read_pairs(M1ObjectTape *tape, M1WordReader *reader, uint32_t field,
                          uint32_t *loader_frames) {
    M1TapeBlock *run = NULL;
    while (next_address(tape, M1_FORMAT_READ_IN, reader)) {
        uint32_t address = m1_address_operand(field, tape->last_word);
        uint32_t frame = reader->word_frame;
        M1Word word = 0;
        if (!m1_words_next(reader, &word)) {
            return;
        }
        if (!run || address != run->first + run->count) {
            run = add_block(tape, frame, address);
        }
        run->count++;
        if (loader_frames && address >= M1_LOADER_ADDRESS) {
            loader_frames[address - M1_LOADER_ADDRESS] = reader->word_frame;
        }
        m1_image_store(&tape->image, address, word);
    }
}

// Reads the words and the checksum of a block whose addresses were punched as `first` and `end`.
// The words go into the image, if there is one. Returns false if the tape ends in the block.
static bool read_words(M1WordReader *reader, M1TapeBlock *block, M1Word first, M1Word end,
                       M1Image *image) {
    M1Word sum = m1_word_add(first, end);
    for (; block->count < end - first; block->count++) {
        M1Word word = 0;
        if (!m1_words_next(reader, &word)) {
            return false;
        }
        if (image) {
            m1_image_store(image, block->first + block->count, word);
        }
        sum = m1_word_add(sum, word);
    }
    block->sum = sum % M1_MINUS_ZERO;
    block->is_checked = m1_words_next(reader, &block->checksum);
    return block->is_checked;
}

// A block whose checksum fails counts if blank tape follows it, which never happens in the midst of
// read-in pairs.
bool m1_blocks_is_next(M1TapeFormat format, M1WordReader reader) {
    M1Word first = 0;
    M1Word end = 0;
    M1TapeBlock block = {0};
    if (!m1_words_next(&reader, &first) || !m1_words_next(&reader, &end) ||
        !is_first_address(format, first) || !is_end_address(first, end) ||
        !read_words(&reader, &block, first, end, NULL)) {
        return false;
    }
    bool has_gap = reader.at < reader.size && !reader.frames[reader.at];
    return m1_object_block_is_sound(&block) || (has_gap && m1_words_next(&reader, &end));
}

// Returns whether a start word comes next, and stands alone.
static bool start_word_is_next(M1TapeFormat format, M1WordReader reader) {
    M1Word word = 0;
    return m1_words_next(&reader, &word) && is_start_word(format, word) &&
           reader.at == reader.word_frame + 3 &&
           (reader.at == reader.size || !reader.frames[reader.at]);
}

bool m1_blocks_resume(M1TapeFormat format, M1WordReader *reader, uint32_t from) {
    const uint8_t *frames = reader->frames;
    M1WordReader ahead = *reader;
    for (ahead.at = from + 2; ahead.at < ahead.size && reader->gaps_tried < MOST_GAPS_TRIED;
         ahead.at++) {
        if (frames[ahead.at] & M1_HOLE_8 && !frames[ahead.at - 1] && !frames[ahead.at - 2]) {
            reader->gaps_tried++;
            if (m1_blocks_is_next(format, ahead) || start_word_is_next(format, ahead)) {
                reader->at = ahead.at;
                return true;
            }
        }
    }
    reader->gaps_tried = MOST_GAPS_TRIED; // there is none further on either
    return false;
}

static bool resume_after_fault(M1ObjectTape *tape, M1WordReader *reader, uint32_t from) {
    if (!m1_blocks_resume(tape->format, reader, from)) {
        return false;
    }
    uint32_t frame = tape->ending == M1_ENDS_EARLY ? from : reader->word_frame;
    M1_PUSH(tape->image.arena, &tape->breaks) =
        (M1TapeBreak){tape->ending, tape->last_word, frame, reader->at};
    return true;
}

// Returns the block that comes next, or NULL, with the ending set, at anything but a whole block.
static const M1TapeBlock *read_block(M1ObjectTape *tape, M1WordReader *reader) {
    if (!next_address(tape, tape->format, reader)) {
        return NULL;
    }
    M1Word first = tape->last_word;
    uint32_t frame = reader->word_frame;
    if (!m1_words_next(reader, &tape->last_word)) {
        return NULL;
    }
    if (!is_end_address(first, tape->last_word)) {
        tape->ending = M1_ENDS_AT_BAD_END;
        return NULL;
    }
    M1TapeBlock *block = add_block(tape, frame, first - m1_format_address_base(tape->format));
    if (!read_words(reader, block, first, tape->last_word, &tape->image)) {
        return NULL;
    }
    if (!m1_object_block_is_sound(block)) {
        tape->bad_checksums++;
        M1WordReader back = *reader;
        bool has_overrun = m1_blocks_resume(tape->format, &back, frame) && back.at < reader->at;
        reader->gaps_tried = back.gaps_tried;
        reader->at = has_overrun ? back.at : reader->at;
    }
    return block;
}

static bool replaces_exit(const M1ObjectTape *tape, const M1TapeBlock *block) {
    return tape->format == M1_FORMAT_FIELDS && block->count == 2 &&
           block->first == tape->loader_address + M1_FIELDS_LOADER_EXIT;
}

void m1_blocks_read(M1ObjectTape *tape, M1WordReader *reader) {
    for (bool goes_on = true; goes_on;) {
        m1_words_skip_gap(reader);
        M1WordReader before = *reader;
        const M1TapeBlock *block = read_block(tape, reader);
        if (block && replaces_exit(tape, block)) {
            tape->ending = M1_ENDS_AT_START;
            return;
        }
        if (block) {
            continue;
        }
        // A word that is out of step may look like the start word, but it does not stand alone.
        bool is_damaged = tape->bad_checksums || tape->breaks.count;
        if (tape->ending == M1_ENDS_AT_START && is_damaged &&
            !start_word_is_next(tape->format, before)) {
            tape->ending = M1_ENDS_AT_BAD_WORD;
        }
        goes_on = tape->ending != M1_ENDS_AT_START && resume_after_fault(tape, reader, before.at);
    }
}
