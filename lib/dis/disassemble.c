// Writing the source: names for addresses that are not on the tape, then one word a line in the
// order of core, then `start`. It holds no file name or date, so equal images give equal text.

#include "dis/disassemble.h"

#include "dis/tags.h"
#include "pdp1/instructions.h"
#include "pdp1/spell.h"
#include "syntax/names.h"
#include "tape/loader.h"

enum { TAB_WIDTH = 8, STATEMENT_WIDTH = 2 * TAB_WIDTH };

// An assigned number lies in no field, so beyond field 0 a name must be a tag.
static void put_unloaded_names(M1Buffer *out, const M1Tags *tags) {
    const char *heading = "\n/ addresses that the tape does not load\n";
    for (uint32_t address = 0; address < tags->flow->image->end; address++) {
        const char *name = m1_tags_name(tags, address);
        if (!name || m1_image_loads(tags->flow->image, address)) {
            continue;
        }
        m1_buffer_text(out, heading);
        heading = "";
        if (m1_address_field(address)) {
            m1_buffer_printf(out, "%o/\t%s,\n", (unsigned)address, name);
        } else {
            m1_buffer_printf(out, "%s=%o\n", name, (unsigned)address);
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
    bool is_code = tags->flow->marks[address] & M1_FLOW_CODE;
    uint32_t target = 0;
    bool has_target = m1_tags_target(tags, address, &target);
    if (is_code && is_divide_step(tags->flow->image, address)) {
        m1_buffer_text(out, word & M1_INDIRECT ? "dis i " : "dis ");
        m1_tags_show(out, tags, address, target);
    } else if (has_target) {
        bool is_instruction = is_code && m1_spell_operation(out, word);
        m1_tags_show(out, tags, is_instruction ? address : M1_TAGS_AFAR, target);
    } else if (is_code) {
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
    if (address % M1_FIELD_WORDS == 0 || !m1_image_loads(image, address - 1)) {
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

// Older assemblers lack some names of instructions, so the source defines those that it uses.
static void put_newer_names(M1Buffer *out, const char *words) {
    const char *heading = "\n/ instructions that other assemblers may not know\n";
    for (const M1Instruction *row = m1_instructions; row < m1_instructions + m1_instruction_count;
         row++) {
        if (!(row->flags & (M1_IN_MACRO | M1_IN_SIMTOOLS)) && strstr(words, row->name)) {
            m1_buffer_printf(out, "%s%s=%o\n", heading, row->name, (unsigned)row->word);
            heading = "";
        }
    }
}

// Some programs in field 0 need another format of tape than the usual one.
static void put_format_needs(M1Buffer *out, const M1Image *image) {
    if (m1_image_first_beyond_field_0(image)) {
        return;
    }
    if (image->extend_mode) {
        m1_buffer_text(out,
                       "\n/ an origin beyond field 0 makes the tape turn extend mode on\n10000/\n");
    } else if (m1_loader_clash(image)) {
        m1_buffer_text(out,
                       "\n/ some words lie where the block loader would, so assemble with -r\n");
    }
}

void m1_disassemble(M1Buffer *out, const M1Image *image, const M1DisassemblyOptions *options) {
    const M1Flow *flow = m1_flow_trace(out->arena, image);
    const M1Tags *tags = m1_tags_choose(out->arena, flow, options->names,
                                        options->short_names_only ? M1_SHORT_NAME : SIZE_MAX);
    M1Buffer words = {.arena = out->arena};
    for (uint32_t address = 0; address < image->end; address++) {
        if (m1_image_loads(image, address)) {
            put_word(&words, tags, address, !options->no_addresses);
        }
    }
    m1_buffer_text(out, "disassembly of a tape\n");
    put_format_needs(out, image);
    put_newer_names(out, m1_buffer_string(&words));
    put_unloaded_names(out, tags);
    m1_buffer_append(out, words.items, words.count);
    if (image->has_start) {
        m1_buffer_text(out, "\nstart ");
        m1_tags_show(out, tags, M1_TAGS_AFAR, image->start);
    } else {
        m1_buffer_text(out, "\n/ the tape gives no start address\nstart");
    }
    m1_buffer_char(out, '\n');
}
