// How an editor colours a file. The scanner says what each stretch of text is. A name that the
// assembler met is coloured by what it stood for, and any other by its spelling. A branch that its
// condition did not choose is coloured as a comment.

#include "pdp1/instructions.h"
#include "query/query.h"

// An included file has no title, and nor has one that goes on from the file before it.
static bool has_title(const M1Query *query, const M1File *file) {
    M1_QUERY_EACH (query, M1Event, event, events) {
        if (m1_query_is_in(file, event->span)) {
            return event->kind == M1_EVENT_TITLE;
        }
    }
    return false;
}

M1Lexemes m1_query_lexemes(M1Query *query, const M1File *file) {
    return m1_syntax_lexemes(query->diags->sources, file, has_title(query, file));
}

static M1Colour colour_of_mention(const M1Mention *mention) {
    switch (mention->kind) {
    case M1_MENTION_DUMMY:
        return M1_COLOUR_DUMMY;
    case M1_MENTION_MACRO:
        return M1_COLOUR_MACRO;
    case M1_MENTION_INSTRUCTION:
        return M1_COLOUR_INSTRUCTION;
    case M1_MENTION_PSEUDO:
        return M1_COLOUR_KEYWORD;
    default:
        return mention->defines ? M1_COLOUR_DEFINITION : M1_COLOUR_SYMBOL;
    }
}

// Gives the colour, plus one, for the start of each name that was met in the file.
static M1Map colours_of_names(const M1Query *query, const M1File *file) {
    M1Map colours = {0};
    M1_QUERY_EACH (query, M1Mention, mention, mentions) {
        if (mention->kind != M1_MENTION_CONSTANT && m1_query_is_in(file, mention->span)) {
            *m1_map_at(&colours, m1_query_arena(query), mention->span.start) =
                colour_of_mention(mention) + 1;
        }
    }
    return colours;
}

static M1Colour colour_of_lexeme(const M1Lexeme *lexeme, const char *text) {
    static const uint8_t colours[] = {
        [M1_LEXEME_TITLE] = M1_COLOUR_TITLE,     [M1_LEXEME_COMMENT] = M1_COLOUR_COMMENT,
        [M1_LEXEME_KEYWORD] = M1_COLOUR_KEYWORD, [M1_LEXEME_DIRECTIVE] = M1_COLOUR_DIRECTIVE,
        [M1_LEXEME_NUMBER] = M1_COLOUR_NUMBER,   [M1_LEXEME_CHARACTERS] = M1_COLOUR_CHARACTERS,
        [M1_LEXEME_NAME] = M1_COLOUR_SYMBOL,     [M1_LEXEME_DEFINED_NAME] = M1_COLOUR_DEFINITION,
    };
    if (lexeme->kind == M1_LEXEME_NAME && m1_instruction_named(text, lexeme->span.length)) {
        return M1_COLOUR_INSTRUCTION;
    }
    return (M1Colour)colours[lexeme->kind];
}

// Returns the index of the first lexeme that does not begin before an offset.
static size_t first_from(M1Lexemes lexemes, uint32_t offset) {
    size_t low = 0;
    for (size_t high = lexemes.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (lexemes.items[middle].span.start < offset) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// A file that is included twice may skip a branch once and take it once. Its names were then met.
static void fade_skipped(const M1Query *query, M1Lexemes lexemes, const M1Map *names) {
    M1_QUERY_EACH (query, M1Span, branch, skipped) {
        size_t first = first_from(lexemes, branch->start);
        size_t end = first_from(lexemes, branch->start + branch->length);
        bool was_taken = false;
        for (size_t i = first; i < end && !was_taken; i++) {
            was_taken = m1_map_get(names, lexemes.items[i].span.start);
        }
        for (size_t i = first; i < end && !was_taken; i++) {
            lexemes.items[i].kind = M1_LEXEME_COMMENT;
        }
    }
}

M1Stretches m1_query_colours(M1Query *query, const M1File *file) {
    M1Lexemes lexemes = m1_query_lexemes(query, file);
    M1Map names = colours_of_names(query, file);
    fade_skipped(query, lexemes, &names);
    M1Stretches stretches = {0};
    M1_EACH (M1Lexeme, lexeme, lexemes) {
        M1Span span = lexeme->span;
        const char *text = file->text + (span.start - file->base);
        uint32_t known = m1_map_get(&names, span.start);
        M1Colour colour = known ? (M1Colour)(known - 1) : colour_of_lexeme(lexeme, text);
        for (uint32_t done = 0, length = 0; done < span.length; done += length + 1) {
            const char *newline = memchr(text + done, '\n', span.length - done);
            length = newline ? (uint32_t)(newline - text) - done : span.length - done;
            if (length) {
                M1Range range = m1_query_range(query, (M1Span){span.start + done, length});
                M1_PUSH(m1_query_arena(query), &stretches) =
                    (M1Stretch){range.start.line, range.start.column, range.end.column, colour};
            }
        }
    }
    return stretches;
}
