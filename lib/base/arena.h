// Memory for one run. Everything comes from an arena, zeroed, and is freed with it, so no other
// code frees anything or checks for NULL. A zeroed M1Arena is ready for use.

#ifndef M1_BASE_ARENA_H
#define M1_BASE_ARENA_H

#include <stddef.h>
#include <stdint.h>

typedef struct M1Chunk M1Chunk;

typedef struct {
    char *next;
    size_t room;
    M1Chunk *chunks;
    // Called when the system has no more memory. It must not return, but may jump to where the
    // arena is freed. Without one, the process aborts.
    void (*on_exhausted)(void *context);
    void *context;
} M1Arena;

enum { M1_ARENA_ALIGNMENT = 8 };

// Allocates from a new chunk. It is for m1_arena_alloc to call.
void *m1_arena_alloc_slow(M1Arena *arena, size_t size);

static inline void *m1_arena_alloc(M1Arena *arena, size_t size) {
    size_t rounded = (size + M1_ARENA_ALIGNMENT - 1) & ~(size_t)(M1_ARENA_ALIGNMENT - 1);
    if (rounded >= arena->room) {
        return m1_arena_alloc_slow(arena, size);
    }
    void *block = arena->next;
    arena->next += rounded;
    arena->room -= rounded;
    return block;
}

// Returns an array with the contents of `items` and room for at least `needed` of them. The added
// room is not zeroed.
void *m1_arena_grow(M1Arena *arena, void *items, size_t item_size, size_t *capacity, size_t needed);

// Returns a copy of the text that ends in NUL.
char *m1_arena_string(M1Arena *arena, const char *text, size_t length);

void m1_arena_free(M1Arena *arena);

// Calls the arena's handler, for code whose memory comes from elsewhere and has run out.
_Noreturn void m1_arena_exhausted(const M1Arena *arena);

// Keeps a rare path out of the function that calls it, which then has fewer registers to save.
#define M1_APART __attribute__((noinline))

// Marks the functions that every word of a source goes through. Link-time optimization puts them in
// line in other files too.
#define M1_INLINED inline __attribute__((always_inline))

// Lets the compiler lay out the code for a condition that is seldom true.
#define M1_RARELY(condition) __builtin_expect(!!(condition), 0)

#define M1_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define M1_NEW(arena, Type, count) ((Type *)m1_arena_alloc((arena), sizeof(Type) * (count)))

// The type of a growing array, which is empty when zeroed. Adding an item may move the others.
#define M1_VECTOR(Type)                                                                            \
    struct {                                                                                       \
        Type *items; /* NOLINT(bugprone-macro-parentheses): a type takes none */                   \
        size_t count, capacity;                                                                    \
    }

// Makes room for `needed` items in all.
#define M1_RESERVE(arena, vector, needed)                                                          \
    (M1_RARELY((needed) > (vector)->capacity)                                                      \
         ? (void)((vector)->items = m1_arena_grow(                                                 \
                      (arena), (vector)->items,                                                    \
                      sizeof *(vector)->items, /* NOLINT(bugprone-sizeof-expression) */            \
                      &(vector)->capacity, (needed)))                                              \
         : (void)0)

// Adds an item at the end, for the caller to assign: M1_PUSH(arena, &list) = item;
#define M1_PUSH(arena, vector)                                                                     \
    (*(M1_RESERVE(arena, vector, (vector)->count + 1), &(vector)->items[(vector)->count++]))

// Points `item` at each item of a vector in turn. The vector must not grow meanwhile.
// NOLINTBEGIN(bugprone-macro-parentheses): a type and a declared name take none
#define M1_EACH(Type, item, vector)                                                                \
    for (Type *item = (vector).items, *item##_end = item ? item + (vector).count : NULL;           \
         item != item##_end; item++)
// NOLINTEND(bugprone-macro-parentheses)

#endif
