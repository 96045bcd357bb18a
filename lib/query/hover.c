// What an editor says about the thing under the cursor: a first line with what it is and its value,
// and then whatever helps most, such as the words that a call makes or the comment on a definition.

#include "base/text.h"
#include "pdp1/instructions.h"
#include "pdp1/spell.h"
#include "query/names.h"

enum { MOST_VALUES = 4, MOST_WORDS = 32, MOST_COMMENT_LINES = 12, LONGEST_COMMENT = 200 };

static void show_value(M1Buffer *out, M1Word value) {
    m1_buffer_printf(out, "%o octal, %s%u decimal", value, m1_word_is_negative(value) ? "-" : "",
                     m1_word_is_negative(value) ? m1_word_negate(value) : value);
}

// A name in a macro or a `repeat` may have another value each time that the walk comes to it.
static void show_values(M1Buffer *out, M1Query *query, const M1Mention *name) {
    M1Word shown[MOST_VALUES];
    size_t count = 0;
    M1_QUERY_EACH (query, M1Mention, other, mentions) {
        bool is_new =
            other->span.start == name->span.start && other->kind == name->kind && other->has_value;
        for (size_t i = 0; is_new && i < count; i++) {
            is_new = shown[i] != other->value;
        }
        if (is_new && count == MOST_VALUES) {
            m1_buffer_text(out, "; and others");
            return;
        }
        if (is_new) {
            m1_buffer_text(out, count ? "; then " : ": ");
            show_value(out, shown[count++] = other->value);
        }
    }
}

static void show_comment(M1Buffer *out, const char *comment) {
    size_t length = strcspn(comment, "\n");
    m1_buffer_char(out, '\n');
    m1_text_show(out, comment, length < LONGEST_COMMENT ? length : LONGEST_COMMENT);
}

// Shows the comment lines straight above a definition, and the comment on its own line.
static void show_documentation(M1Buffer *out, M1Sources *sources, M1Span definition) {
    M1Place line = m1_source_place(sources, definition);
    const char *above[MOST_COMMENT_LINES];
    size_t count = 0;
    for (M1Place at = line; at.line > 1 && count < MOST_COMMENT_LINES;) {
        at = m1_source_place(sources,
                             m1_source_span(at.file, (size_t)(at.text - at.file->text) - 1, 0));
        const char *comment = at.text + strspn(at.text, " \t");
        if (*comment != '/') {
            break;
        }
        above[count++] = comment;
    }
    while (count) {
        show_comment(out, above[--count]);
    }
    // The slash of an origin has no tab before it.
    for (uint32_t i = line.offset + 1; i < line.length; i++) {
        if (line.text[i] == '/' && line.text[i - 1] == '\t') {
            show_comment(out, line.text + i);
            return;
        }
    }
}

static void show_symbol(M1Buffer *out, M1Query *query, const M1Mention *name) {
    const M1Symbol *symbol = m1_query_symbol(query, name);
    M1SymbolKind kind = symbol ? symbol->kind : M1_SYMBOL_ASSIGNED;
    if (kind == M1_SYMBOL_VARIABLE && symbol->size != 1) {
        m1_buffer_printf(out, "%s, an array of %u words", name->name, symbol->size);
    } else {
        m1_buffer_printf(out, "%s, %s", name->name,
                         kind == M1_SYMBOL_TAG         ? "a label"
                         : kind == M1_SYMBOL_VARIABLE  ? "a variable"
                         : kind == M1_SYMBOL_MACRO_TAG ? "an offset in a macro"
                                                       : "a symbol");
    }
    show_values(out, query, name);
    // An overbar declares a variable in passing, so that line's comment is about something else.
    if (symbol && (kind != M1_SYMBOL_VARIABLE || symbol->size != 1)) {
        show_documentation(out, query->diags->sources, symbol->span);
    }
}

// Returns the frame by which a call at this place led to an event, or NULL.
static const M1Frame *frame_of_call(const M1Event *event, M1Span name) {
    const M1Frame *frame = event->frame;
    while (frame && frame->call.start != name.start) {
        frame = frame->caller;
    }
    return frame;
}

// A call inside another macro is made many times, and the first of those is shown.
static void show_call(M1Buffer *out, M1Query *query, M1Span name) {
    M1Arena *arena = m1_query_arena(query);
    const M1AddressNames *names = m1_symbols_index(arena, m1_query_symbols(query));
    M1Buffer words = {.arena = arena};
    const M1Frame *call = NULL;
    uint32_t count = 0;
    uint32_t time = 0;
    M1_QUERY_EACH (query, M1Event, event, events) {
        const M1Frame *frame = m1_event_stores(event) ? frame_of_call(event, name) : NULL;
        call = call ? call : frame;
        if (!frame || frame != call) {
            continue;
        }
        time += m1_query_microseconds(event);
        if (++count <= MOST_WORDS) {
            m1_buffer_printf(&words, "\n%04o  %06o", event->address, event->value);
        }
        if (count <= MOST_WORDS && event->is_instruction) {
            m1_buffer_text(&words, "  ");
            m1_spell_word_at(&words, event->address, event->value, names);
        }
    }
    if (count) {
        m1_buffer_printf(out, "\n\nThis call makes %u word%s", count, m1_text_plural(count));
        m1_buffer_printf(out, time ? ", %u us:" : ":", time);
        m1_buffer_printf(out, "%s%s", m1_buffer_string(&words), count > MOST_WORDS ? "\n..." : "");
    }
}

static void show_macro(M1Buffer *out, M1Query *query, const M1Mention *name) {
    M1_QUERY_EACH (query, M1MacroOutline, macro, macros) {
        if (macro->subject == name->subject && !out->count) {
            m1_buffer_printf(out, "define %s", m1_query_macro_item(query, macro).detail);
            show_documentation(out, query->diags->sources, macro->whole);
        }
    }
    show_call(out, query, name->span);
}

// The time of a whole word may differ from that of its instruction, as it does with `i`.
static void show_instruction(M1Buffer *out, M1Query *query, const M1Mention *name) {
    const M1Instruction *row = m1_instruction_named(name->name, strlen(name->name));
    if (row) {
        m1_instruction_describe(out, row);
    }
    M1_QUERY_EACH (query, M1Event, event, events) {
        if (event->kind == M1_EVENT_WORD && event->is_instruction && !event->frame &&
            m1_query_holds(event->span, name->span.start)) {
            m1_buffer_printf(out, "\nThis word is %06o, at %04o, and takes %u us.", event->value,
                             event->address, m1_query_microseconds(event));
            return;
        }
    }
}

static void show_name(M1Buffer *out, M1Query *query, const M1Mention *name) {
    switch ((M1MentionKind)name->kind) {
    case M1_MENTION_SYMBOL:
        show_symbol(out, query, name);
        break;
    case M1_MENTION_MACRO:
        show_macro(out, query, name);
        break;
    case M1_MENTION_INSTRUCTION:
        show_instruction(out, query, name);
        break;
    case M1_MENTION_PSEUDO:
        m1_buffer_printf(out, "%s: %s", name->name, m1_query_keyword_summary(name->name));
        break;
    case M1_MENTION_UNDEFINED:
        m1_buffer_printf(out, "%s is not defined here", name->name);
        break;
    default:
        m1_buffer_printf(out, "%s, %s", name->name,
                         name->kind == M1_MENTION_OF_ONE_CALL ? "local to each call"
                         : strcmp(name->name, "R") == 0       ? "the location of the call"
                                                              : "a dummy");
        show_values(out, query, name);
        break;
    }
}

// An inner constant is mentioned before the one around it.
static const M1Mention *constant_at(M1Query *query, uint32_t offset) {
    M1_QUERY_EACH (query, M1Mention, mention, mentions) {
        if (mention->kind == M1_MENTION_CONSTANT && mention->has_value &&
            m1_query_holds(mention->span, offset)) {
            return mention;
        }
    }
    return NULL;
}

static void show_constant(M1Buffer *out, M1Query *query, const M1Mention *constant) {
    m1_buffer_printf(out, "%sThe constant is at %04o", out->count ? "\n\n" : "", constant->value);
    M1_QUERY_EACH (query, M1Event, event, events) {
        if (event->kind == M1_EVENT_CONSTANT && event->address == constant->value) {
            m1_buffer_text(out, ", and holds ");
            show_value(out, event->value);
            return;
        }
    }
}

M1Hover m1_query_hover(M1Query *query, uint32_t offset) {
    M1Buffer out = {.arena = m1_query_arena(query)};
    const M1Mention *name = m1_query_name_at(query, offset);
    const M1Mention *constant = constant_at(query, offset);
    if (name) {
        show_name(&out, query, name);
    }
    if (constant) {
        show_constant(&out, query, constant);
    }
    const M1Mention *subject = name ? name : constant;
    return subject && out.count ? (M1Hover){subject->span, m1_buffer_string(&out)} : (M1Hover){0};
}
