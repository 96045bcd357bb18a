// The names are kept in a hash table with open addressing. A name of up to eight characters is
// packed whole into its 64-bit key, so finding it compares no text.

#include "syntax/names.h"

#include "base/map.h"

#include <string.h>
#include <strings.h>

enum { FIRST_CAPACITY = 1024, KEY_CHARACTERS = 8 };

static const char pseudo_names[M1_PSEUDOS][12] = {
#define PSEUDO(id, name, summary) [M1_PSEUDO_##id] = {name},
#include "syntax/pseudos.def"
};

const char *m1_name_of_pseudo(M1Pseudo pseudo) {
    return pseudo_names[pseudo];
}

bool m1_name_abbreviates(const char *brief, const char *whole) {
    size_t length = strnlen(brief, M1_LONG_NAME);
    return length > M1_SHORT_NAME && strncasecmp(brief, whole, length) == 0;
}

// A short name has its first, middle and last characters in its key, and a longer one its first
// four and last four. That takes no loop, whose end the processor could not foresee.
static inline uint64_t key_of(const char *text, size_t length) {
    enum { HALF = KEY_CHARACTERS / 2 };
    if (length < HALF) {
        const uint8_t *bytes = (const uint8_t *)text;
        return length ? (uint32_t)(bytes[0] << 16 | bytes[length / 2] << 8 | bytes[length - 1]) : 0;
    }
    uint32_t halves[2];
    memcpy(&halves[0], text, HALF);
    memcpy(&halves[1], text + length - HALF, HALF);
    uint64_t key = (uint64_t)halves[0] << 32 | halves[1];
    for (size_t i = HALF; i + HALF < length; i++) {
        key = m1_map_extend(key ^ key >> 31, (uint8_t)text[i]);
    }
    return key;
}

// Returns the slot that holds the name, or the empty one where it belongs.
static inline const M1Name **slot_of(const M1Names *names, uint64_t key, const char *text,
                                     size_t length) {
    for (size_t at = m1_map_hash(key);; at++) {
        const M1Name **slot = &names->slots[at & (names->capacity - 1)];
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
        const M1Name *name = old.slots[i];
        if (name) {
            *slot_of(names, name->key, name->text, name->length) = name;
        }
    }
}

static void fit_pseudo(M1Name *name) {
    const char *text = name->lower->text;
    for (size_t i = 1; name->length >= M1_SHORT_NAME && !name->has_underscore && i < M1_PSEUDOS;
         i++) {
        const char *whole = pseudo_names[i];
        if (memcmp(text, whole, M1_SHORT_NAME) == 0) {
            name->pseudo = (uint8_t)i;
            name->may_be_syllable = i < M1_PSEUDO_DEFINE;
            name->fit = strcmp(text, whole) == 0           ? M1_FIT_WHOLE
                        : m1_name_abbreviates(text, whole) ? M1_FIT_ABBREVIATION
                                                           : M1_FIT_LOOSE;
        }
    }
}

M1_APART static const M1Name *add(M1Names *names, const char *text, size_t length) {
    M1Name *name = m1_arena_alloc(names->arena, sizeof(M1Name) + names->room + length + 1);
    char *letters = (char *)(name + 1) + names->room;
    for (size_t i = 0; i < length; i++) {
        bool is_capital = text[i] >= 'A' && text[i] <= 'Z';
        letters[i] = (char)(is_capital ? text[i] - 'A' + 'a' : text[i]);
        name->has_capital |= is_capital;
    }
    name->lower = name->has_capital ? m1_name_intern(names, letters, length) : name;
    name->text = memcpy(letters, text, length);
    name->key = key_of(text, length);
    name->length = (uint32_t)length;
    name->number = (uint32_t)names->count;
    name->has_underscore = memchr(text, '_', length);
    name->is_local = text[0] == '_';
    fit_pseudo(name);
    if (names->count++ * 4 >= names->capacity * 3) {
        grow(names);
    }
    *slot_of(names, name->key, text, length) = name;
    return name;
}

M1_INLINED const M1Name *m1_name_find(const M1Names *names, const char *text, size_t length) {
    return names->count ? *slot_of(names, key_of(text, length), text, length) : NULL;
}

inline const M1Name *m1_name_intern(M1Names *names, const char *text, size_t length) {
    const M1Name *name = m1_name_find(names, text, length);
    return name ? name : add(names, text, length);
}
