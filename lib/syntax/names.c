// A hash table of names. One of up to seven characters is its own key, so finding it compares no
// text.

#include "syntax/names.h"

#include "base/map.h"

#include <string.h>
#include <strings.h>

enum { FIRST_CAPACITY = 1024, KEY_CHARACTERS = 7, CASE_BIT = 0x20 };

static const char pseudo_names[][10] = {
    "",          "define",    "terminate", "repeat",  "start", "text",    "dimension", "flexo",
    "character", "constants", "variables", "decimal", "octal", "expunge", "noinput",
};

const char *m1_name_of_pseudo(M1Pseudo pseudo) {
    return pseudo_names[pseudo];
}

bool m1_name_abbreviates(const char *brief, const char *whole) {
    size_t length = strnlen(brief, M1_LONG_NAME);
    return length > M1_SHORT_NAME && strncasecmp(brief, whole, length) == 0;
}

static inline uint64_t key_of(const char *text, size_t length) {
    uint64_t key = 0;
    size_t i = 0;
    for (; i < length && i < KEY_CHARACTERS; i++) {
        key = key << 8 | (uint8_t)text[i];
    }
    for (; i < length; i++) {
        key = m1_map_extend(key ^ key >> 31, (uint8_t)text[i]);
    }
    return key;
}

static inline M1Name **find(const M1Names *names, uint64_t key, const char *text, size_t length) {
    for (size_t at = m1_map_hash(key);; at++) {
        M1Name **slot = &names->slots[at & (names->capacity - 1)];
        const M1Name *name = *slot;
        if (!name || (name->key == key && name->length == length &&
                      (length <= KEY_CHARACTERS || memcmp(name->text, text, length) == 0))) {
            return slot;
        }
    }
}

static void grow(M1Names *names) {
    M1Names old = *names;
    names->capacity = old.capacity ? old.capacity * 4 : FIRST_CAPACITY;
    names->slots = m1_arena_alloc(names->arena, names->capacity * sizeof(M1Name *));
    for (size_t i = 0; i < old.capacity; i++) {
        M1Name *name = old.slots[i];
        if (name) {
            *find(names, name->key, name->text, name->length) = name;
        }
    }
}

static void fit_pseudo(M1Name *name) {
    const char *text = name->text;
    for (size_t i = 1; name->length >= M1_SHORT_NAME && i < M1_COUNT(pseudo_names); i++) {
        const char *pseudo = pseudo_names[i];
        if ((text[0] | CASE_BIT) == pseudo[0] && (text[1] | CASE_BIT) == pseudo[1] &&
            (text[2] | CASE_BIT) == pseudo[2]) {
            name->pseudo = (uint8_t)i;
            name->fit = strcasecmp(text, pseudo) == 0       ? M1_FIT_WHOLE
                        : m1_name_abbreviates(text, pseudo) ? M1_FIT_TRUE
                                                            : M1_FIT_LOOSE;
        }
    }
}

M1_APART static M1Name *add(M1Names *names, uint64_t key, const char *text, size_t length) {
    if (names->count++ * 4 >= names->capacity * 3) {
        grow(names);
    }
    M1Name *name = m1_arena_alloc(names->arena, offsetof(M1Name, text) + length + 2);
    name->key = key;
    name->length = (uint32_t)length;
    for (size_t i = 0; i < length; i++) {
        name->text[i] = text[i];
        if (text[i] >= 'A' && text[i] <= 'Z') {
            name->has_capital = true;
        }
    }
    fit_pseudo(name);
    *find(names, key, text, length) = name;
    return name;
}

M1Name *m1_name_find(const M1Names *names, const char *text, size_t length) {
    return names->count ? *find(names, key_of(text, length), text, length) : NULL;
}

M1Name *m1_name_intern(M1Names *names, const char *text, size_t length) {
    uint64_t key = key_of(text, length);
    M1Name *name = names->count ? *find(names, key, text, length) : NULL;
    return name ? name : add(names, key, text, length);
}

M1Name *m1_name_prefix(M1Names *names, M1Name *name, size_t length) {
    return name->length <= length ? name : m1_name_intern(names, name->text, length);
}

M1Name *m1_name_in_case(M1Names *names, M1Name *name, bool upper) {
    if (!upper && (!name->has_capital || name->lower)) {
        return name->has_capital ? name->lower : name;
    }
    char brief[32];
    char *text = name->length <= sizeof brief ? brief : m1_arena_alloc(names->arena, name->length);
    for (size_t i = 0; i < name->length; i++) {
        int lower = name->text[i] | CASE_BIT; // digits have that bit already
        text[i] = (char)(upper && lower >= 'a' ? lower ^ CASE_BIT : lower);
    }
    M1Name *found = m1_name_intern(names, text, name->length);
    name->lower = upper ? name->lower : found;
    return found;
}
