// The block and macro formats copy the layouts of simtools macro1 and of DEC's MACRO to the frame,
// so that a source gives the very tape that it gave there. The fields format is ours, and has the
// same blank tape as the block format. macro1-tapes(5) describes them all.

#include "tape/punch.h"

#include "tape/loader.h"
#include "tape/title.h"

enum { MACRO_GAP = 32, MACRO_TRAILER = 160, SIMTOOLS_TRAILER = 1 };

// What MACRO leaves in the loader's scratch word: the jump to its own start.
#define MACRO_SCRATCH 0601417U

static void put_words(M1Punch *punch, const M1Word *words, size_t count) {
    char *to = m1_buffer_extend(punch->out, 3 * count);
    for (size_t i = 0; i < count; i++) {
        *to++ = (char)(M1_HOLE_8 | (words[i] >> 12 & 077));
        *to++ = (char)(M1_HOLE_8 | (words[i] >> 6 & 077));
        *to++ = (char)(M1_HOLE_8 | (words[i] & 077));
    }
}

static void put_word(M1Punch *punch, M1Word word) {
    put_words(punch, &word, 1);
}

M1_APART static void put_pair(M1Punch *punch, uint32_t address, M1Word word) {
    put_words(punch, (M1Word[]){M1_OP_DIO + (address & M1_ADDRESS_MASK), word}, 2);
}

// Feeds blank tape that only one layout has.
static void feed(M1Punch *punch, M1TapeFormat layout, size_t frames) {
    if ((punch->format == M1_FORMAT_FIELDS ? M1_FORMAT_BLOCK : punch->format) == layout) {
        m1_buffer_fill(punch->out, 0, frames);
    }
}

static void put_loader(M1Punch *punch) {
    bool is_ours = punch->format == M1_FORMAT_FIELDS;
    for (unsigned i = 0; is_ours && i < M1_FIELDS_LOADER_WORDS; i++) {
        put_pair(punch, M1_LOADER_ADDRESS + i, m1_fields_loader_word(M1_LOADER_ADDRESS, i));
    }
    for (unsigned i = 0; !is_ours && i < M1_LOADER_WORDS; i++) {
        bool is_macros = i == M1_LOADER_SCRATCH && punch->format == M1_FORMAT_MACRO;
        put_pair(punch, M1_LOADER_ADDRESS + i, is_macros ? MACRO_SCRATCH : m1_loader_word(i));
    }
    put_word(punch, M1_OP_JMP + M1_LOADER_ADDRESS);
    feed(punch, M1_FORMAT_MACRO, MACRO_GAP);
}

void m1_punch_begin(M1Punch *punch, M1Buffer *out, const M1PunchOptions *options) {
    *punch = (M1Punch){.out = out, .format = options->format};
    m1_buffer_fill(out, 0, punch->format == M1_FORMAT_MACRO ? MACRO_GAP : M1_SIMTOOLS_LEADER);
    if (punch->format == M1_FORMAT_MACRO) {
        m1_title_punch(out, options->title);
        m1_buffer_append(out, options->punched_title.data, options->punched_title.size);
        m1_buffer_fill(out, 0, MACRO_GAP);
    }
    if (punch->format != M1_FORMAT_READ_IN && !options->no_loader) {
        put_loader(punch);
    }
    feed(punch, M1_FORMAT_BLOCK, M1_BLOCK_GAP);
}

// The loader adds a block up to plus zero where SIMH's `load -b` gets minus zero, so no checksum
// suits both. In the block format such a block is cut in two, unless it is a single word.
static void put_block(M1Punch *punch, uint32_t first, const M1Word *words, uint32_t count) {
    M1Word base = m1_format_address_base(punch->format);
    M1Word head[] = {base + first, base + first + count};
    M1Word sum = head[0] + head[1];
    for (uint32_t i = 0; i < count; i++) {
        sum += words[i];
    }
    sum = m1_word_add(sum & M1_WORD_MASK, sum >> 18); // All the carries come round at once.
    if (sum == M1_MINUS_ZERO && count > 1 && punch->format == M1_FORMAT_BLOCK) {
        put_block(punch, first, words, count / 2);
        put_block(punch, first + count / 2, words + count / 2, count - count / 2);
        return;
    }
    feed(punch, M1_FORMAT_MACRO, M1_BLOCK_GAP);
    put_words(punch, head, M1_COUNT(head));
    put_words(punch, words, count);
    put_word(punch, sum == M1_MINUS_ZERO ? 0 : sum);
    feed(punch, M1_FORMAT_BLOCK, M1_BLOCK_GAP);
}

M1_APART void m1_punch_end_block(M1Punch *punch) {
    if (punch->count) {
        put_block(punch, punch->first, punch->words, punch->count);
        punch->count = 0;
    }
}

void m1_punch_word(M1Punch *punch, uint32_t address, M1Word word) {
    if (punch->format == M1_FORMAT_READ_IN) {
        put_pair(punch, address, word);
        return;
    }
    if (address != punch->first + punch->count) {
        m1_punch_end_block(punch);
    }
    punch->first = address - punch->count;
    punch->words[punch->count++] = word;
    if ((address + 1) % M1_BLOCK_WORDS == 0) {
        m1_punch_end_block(punch);
    }
}

void m1_punch_next_source(M1Punch *punch) {
    m1_punch_end_block(punch);
    feed(punch, M1_FORMAT_MACRO, MACRO_GAP);
}

void m1_punch_start(M1Punch *punch, uint32_t start) {
    m1_punch_next_source(punch);
    put_word(punch, M1_OP_JMP | start);
}

void m1_punch_end(M1Punch *punch, uint32_t start) {
    m1_punch_start(punch, start);
    m1_buffer_fill(punch->out, 0,
                   punch->format == M1_FORMAT_MACRO ? MACRO_TRAILER : SIMTOOLS_TRAILER);
}

// Punches the block that makes the loader for fields, which lies at `loader`, jump to `start`.
static void put_exit(M1Punch *punch, uint32_t loader, uint32_t start) {
    uint32_t exit = loader + M1_FIELDS_LOADER_EXIT;
    M1Word jump = M1_OP_JMP | M1_INDIRECT | ((exit + 1) & M1_ADDRESS_MASK);
    put_block(punch, exit, (M1Word[]){jump, start}, 2);
}

// Punches blocks that make the loader at 7751 load a copy of itself at `address`, and start it.
static void put_second_loader(M1Punch *punch, uint32_t address) {
    M1Word words[M1_FIELDS_LOADER_WORDS];
    for (unsigned i = 0; i < M1_FIELDS_LOADER_WORDS; i++) {
        words[i] = m1_fields_loader_word(address, i);
    }
    put_block(punch, address, words, M1_FIELDS_LOADER_WORDS);
    put_exit(punch, M1_LOADER_ADDRESS, address);
}

// Punches a block that halts the loader at `loader`, and then the program's words for that place,
// as pairs. The `cla` darkens the lights of AC, which tells this halt from that of a bad checksum.
static void put_second_read_in(M1Punch *punch, uint32_t loader, const M1Image *program) {
    put_block(punch, loader + M1_FIELDS_LOADER_EXIT, (M1Word[]){M1_OP_CLA, M1_OP_HLT}, 2);
    for (uint32_t address = loader; address < loader + M1_LOADER_ROOM; address++) {
        if (m1_image_loads(program, address)) {
            put_pair(punch, address, program->words[address]);
        }
    }
    put_word(punch, M1_OP_JMP | (program->start & M1_ADDRESS_MASK));
}

static bool is_under_loader(uint32_t address, uint32_t loader) {
    return address - loader < M1_LOADER_ROOM;
}

// The first loader overwrites whatever lies at 7751, so even the tape of a patch brings the whole
// program's words for that place.
static void put_fields(M1Punch *punch, const M1Image *image, const M1Image *whole) {
    M1LoaderPlace loader = m1_fields_loader_place(whole);
    if (loader.address != M1_LOADER_ADDRESS) {
        put_second_loader(punch, loader.address);
    }
    for (uint32_t address = 0; address < image->end; address++) {
        const M1Image *source = is_under_loader(address, M1_LOADER_ADDRESS) ? whole : image;
        if (m1_image_loads(source, address) && !is_under_loader(address, loader.address)) {
            m1_punch_word(punch, address, source->words[address]);
        }
    }
    m1_punch_end_block(punch);
    if (loader.is_over_words) {
        put_second_read_in(punch, loader.address, whole);
    } else {
        put_exit(punch, loader.address, image->start);
    }
    m1_buffer_fill(punch->out, 0, SIMTOOLS_TRAILER);
}

void m1_punch_image(M1Buffer *out, const M1Image *image, const M1PunchOptions *options) {
    M1Punch punch;
    m1_punch_begin(&punch, out, options);
    if (options->format == M1_FORMAT_FIELDS) {
        put_fields(&punch, image, options->whole ? options->whole : image);
        return;
    }
    for (uint32_t address = 0; address < image->end; address++) {
        if (m1_image_loads(image, address)) {
            m1_punch_word(&punch, address, image->words[address]);
        }
    }
    m1_punch_end(&punch, image->has_start ? image->start : 0);
}
