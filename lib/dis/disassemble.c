// Writing the source: names for addresses that are not on the tape, then one word a line in the
// order of core, then `start`. It holds no file name or date, so equal images give equal text.

#include "dis/disassemble.h"

#include "dis/tags.h"
#include "pdp1/instructions.h"
#include "pdp1/spell.h"

enum { TAB_WIDTH = 8, STATEMENT_WIDTH = 2 * TAB_WIDTH, LIKELY_LINE = 32, MACRO_NAME = 3 };

static void put_assignments(M1Buffer *out, const M1Tags *tags) {
    const char *heading = "\n/ addresses that the tape does not load\n";
    for (uint32_t address = 0; address < M1_CORE_WORDS; address++) {
        if (!m1_image_loads(tags->flow->image, address) && m1_tags_name(tags, address)) {
            m1_buffer_text(out, heading);
            heading = "";
            m1_buffer_text(out, m1_tags_name(tags, address));
            m1_buffer_char(out, '=');
            m1_buffer_octal(out, address, 1);
            m1_buffer_char(out, '\n');
        }
    }
}

// `dis` and `div` share an opcode. Only `div` skips the next word, so that word tells them apart.
static bool is_divide_step(const M1Image *image, uint32_t address) {
    return (image->words[address] & M1_OPCODE_MASK) == M1_OP_DIV &&
           m1_instruction_uses_quotient(m1_image_word(image, m1_address_after(address, 1)));
}

static void put_statement(M1Buffer *out, const M1Tags *tags, uint32_t address) {
    M1Word word = tags->flow->image->words[address];
    if (m1_tags_has_address(tags, address)) {
        if (is_divide_step(tags->flow->image, address)) {
            m1_buffer_text(out, word & M1_INDIRECT ? "dis i " : "dis ");
        } else {
            m1_spell_operation(out, word);
        }
        m1_tags_show(out, tags, address, word & M1_ADDRESS_MASK);
    } else if (tags->flow->marks[address] & M1_FLOW_CODE) {
        m1_spell_word(out, word, NULL);
    } else {
        m1_buffer_octal(out, word, 1);
    }
}

static void put_comment(M1Buffer *out, size_t statement_width, uint32_t address, M1Word word) {
    m1_buffer_text(out, statement_width < STATEMENT_WIDTH - TAB_WIDTH ? "\t\t/ " : "\t/ ");
    m1_buffer_octal(out, address, 4);
    m1_buffer_char(out, ' ');
    m1_buffer_octal(out, word, 6);
}

// A blank line sets a routine or a table apart from what comes before it.
static bool begins_paragraph(const M1Tags *tags, uint32_t address) {
    const M1Flow *flow = tags->flow;
    if (!m1_tags_name(tags, address)) {
        return false;
    }
    return flow->marks[address - 1] & M1_FLOW_CODE ? m1_flow_ends_at(flow, address - 1)
                                                   : flow->marks[address] & M1_FLOW_CALLED;
}

static void put_word(M1Buffer *out, const M1Tags *tags, uint32_t address, bool with_comment) {
    const M1Image *image = tags->flow->image;
    if (address == 0 || !m1_image_loads(image, address - 1)) {
        m1_buffer_char(out, '\n');
        m1_buffer_octal(out, address, 1);
        m1_buffer_text(out, "/\n");
    } else if (begins_paragraph(tags, address)) {
        m1_buffer_char(out, '\n');
    }
    if (m1_tags_name(tags, address)) {
        m1_buffer_text(out, m1_tags_name(tags, address));
        m1_buffer_char(out, ',');
    }
    m1_buffer_char(out, '\t');
    size_t statement = out->count;
    put_statement(out, tags, address);
    if (with_comment) {
        put_comment(out, out->count - statement, address, image->words[address]);
    }
    m1_buffer_char(out, '\n');
}

static bool covers_loader(const M1Image *image) {
    for (uint32_t address = M1_LOADER_ADDRESS; address < M1_CORE_WORDS; address++) {
        if (m1_image_loads(image, address)) {
            return true;
        }
    }
    return false;
}

void m1_disassemble(M1Buffer *out, const M1Image *image, const M1DisassemblyOptions *options) {
    M1Flow *flow = M1_NEW(out->arena, M1Flow, 1);
    M1Tags *tags = M1_NEW(out->arena, M1Tags, 1);
    m1_flow_trace(flow, image);
    m1_tags_choose(tags, out->arena, flow, options->names,
                   options->short_names_only ? MACRO_NAME : SIZE_MAX);
    M1_RESERVE(out->arena, out, out->count + (size_t)M1_CORE_WORDS * LIKELY_LINE);
    m1_buffer_text(out, "disassembly of a tape\n");
    if (covers_loader(image)) {
        m1_buffer_text(out,
                       "\n/ some words lie where the block loader would, so assemble with -r\n");
    }
    put_assignments(out, tags);
    for (uint32_t address = 0; address < M1_CORE_WORDS; address++) {
        if (m1_image_loads(image, address)) {
            put_word(out, tags, address, !options->no_addresses);
        }
    }
    m1_buffer_text(out, "\nstart ");
    m1_tags_show(out, tags, M1_CORE_WORDS, image->start); // with none, its tape starts at 0
    m1_buffer_char(out, '\n');
}
