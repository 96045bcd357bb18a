// Whether a name is one of the pseudo-instructions that change the syntax. Any name with the same
// first three characters is, unless the program gives it a meaning of its own: `star` is `start`,
// but not in a game that has a routine of that name.

#include "syntax/parser.h"

static bool is_operand(M1Pseudo pseudo) {
    return pseudo == M1_PSEUDO_FLEXO || pseudo == M1_PSEUDO_CHARACTER;
}

static bool could_stand_here(const M1Parser *parser, const M1Name *name, char next) {
    M1Pseudo pseudo = name->pseudo;
    bool blank_follows = next == ' ' || next == '\t';
    if (parser->at_macro_name || pseudo > M1_PSEUDO_CHARACTER) {
        return false;
    }
    if (is_operand(pseudo)) {
        return next == ' ' || (next == '\t' && (parser->at_statement || name->fit == M1_FIT_WHOLE ||
                                                parser->dialect->reads_keystrokes));
    }
    if (!parser->at_statement || parser->ends_tape) {
        return false;
    }
    return pseudo == M1_PSEUDO_TEXT ? blank_follows : next != ',' && next != '=';
}

static bool is_programs_own(M1Parser *parser, M1Name *name) {
    M1Name *lower = m1_name_in_case(parser->names, name, false);
    if (parser->dialect->short_names) {
        return name->length <= M1_SHORT_NAME ||
               (name->fit == M1_FIT_LOOSE &&
                m1_name_prefix(parser->names, lower, M1_LONG_NAME)->is_macro);
    }
    if (name->is_macro || lower->is_macro) {
        return true;
    }
    if (name->fit == M1_FIT_WHOLE) {
        return false;
    }
    if (name->is_symbol || lower->is_symbol || (name->is_dummy && parser->open_definitions)) {
        return true;
    }
    if (name->fit == M1_FIT_LOOSE) {
        return m1_name_prefix(parser->names, lower, M1_SHORT_NAME)->begins_macro;
    }
    // A macro named `terminal` or `charge` must not take `term` and `char` away.
    return lower->begins_macro && name->pseudo != M1_PSEUDO_TERMINATE && !is_operand(name->pseudo);
}

M1Pseudo m1_keyword_of(M1Parser *parser, M1Token *token, char next) {
    M1Name *name = token->term.name;
    if (!could_stand_here(parser, name, next) || is_programs_own(parser, name)) {
        return M1_PSEUDO_NONE;
    }
    if (!name->was_keyword && !name->was_passed) {
        M1_PUSH(parser->arena, &parser->doubtful) = name;
    }
    if (name->fit == M1_FIT_LOOSE) {
        // Most likely a symbol that is defined further down.
        if (!name->is_keyword && !parser->dialect->short_names) {
            name->was_passed |= next != '\t'; // or a tag that lacks its comma
            return M1_PSEUDO_NONE;
        }
        token->remark = M1_REMARK_LOOSE_KEYWORD;
    }
    if (parser->dialect->refuses_extensions && !strchr(" \t\n/", next)) {
        token->remark = M1_REMARK_KEYWORD_TOUCHES;
    }
    name->was_keyword = true;
    return name->pseudo;
}

void m1_keyword_declare_macro(M1Parser *parser, M1Name *name) {
    M1Name *lower = m1_name_in_case(parser->names, name, false);
    (parser->dialect->short_names ? m1_name_prefix(parser->names, lower, M1_LONG_NAME) : name)
        ->is_macro = true;
    for (size_t length = M1_SHORT_NAME; name->pseudo && length <= M1_LONG_NAME; length++) {
        m1_name_prefix(parser->names, lower, length)->begins_macro = true;
    }
}

bool m1_keyword_reconsider(M1Parser *parser) {
    bool misread = false;
    for (size_t i = 0; i < parser->doubtful.count; i++) {
        M1Name *name = parser->doubtful.items[i];
        if (name->was_passed && !name->is_dummy && !is_programs_own(parser, name)) {
            name->is_keyword = misread = true;
        }
        misread |= name->was_keyword && name->is_symbol && is_programs_own(parser, name);
        name->was_keyword = name->was_passed = false;
    }
    return misread;
}
