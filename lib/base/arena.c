// An arena hands out memory by moving a pointer along a chunk, and frees all its chunks at once.
// Small blocks share chunks. A large block has a chunk to itself, which can be freed early, so that
// a growing array does not leave its earlier copies behind.

#include "base/arena.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#ifdef __linux__
#include <sys/mman.h>
#endif

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define SANITIZED 1
#endif
#elif defined(__SANITIZE_ADDRESS__)
#define SANITIZED 1
#endif

#ifdef SANITIZED
enum { LARGE_BLOCK = 0 }; // the sanitizer sees an overrun only if each block is malloc's own
#else
enum { LARGE_BLOCK = 1024 * 1024 };
#endif
enum { HUGE_PAGE = 2 * 1024 * 1024, FIRST_CAPACITY = 16 };

// The header of a chunk, which lies just before the memory that is handed out.
struct M1Chunk {
    _Alignas(M1_ARENA_ALIGNMENT) M1Chunk *older;
    M1Chunk *newer;
    void *allocation;
};

static bool is_large(size_t size) {
    size_t least = LARGE_BLOCK; // a variable, since gcc warns of comparing with a constant 0
    return size >= least;
}

_Noreturn void m1_arena_exhausted(const M1Arena *arena) {
    if (arena->on_exhausted) {
        arena->on_exhausted(arena->context);
    }
    abort();
}

// Touching small pages for the first time takes a fifth of a run, and one huge page costs only what
// forty small ones do. So where the system has huge pages, a big block is placed on them. That
// needs HUGE_PAGE_SLACK more bytes than the block has.
#ifdef MADV_HUGEPAGE
enum { HUGE_PAGE_SLACK = 2 * HUGE_PAGE };

static char *place_on_huge_pages(char *first, size_t size) {
    first += -(uintptr_t)first % HUGE_PAGE;
    madvise(first, size + -size % HUGE_PAGE, MADV_HUGEPAGE);
    return first;
}
#else
enum { HUGE_PAGE_SLACK = 0 };

static char *place_on_huge_pages(char *first, size_t size) {
    (void)size;
    return first;
}
#endif

// The chunk of a growing array is not zeroed, since that would touch pages that it may never use.
static void *new_chunk(M1Arena *arena, size_t size, bool zeroed) {
    bool is_sanitized = is_large(0);
    size_t slack = size >= HUGE_PAGE / 2 && !is_sanitized ? HUGE_PAGE_SLACK : 0;
    size_t whole = sizeof(M1Chunk) + size + slack;
    char *allocation = size >= SIZE_MAX / 4 ? NULL : zeroed ? calloc(1, whole) : malloc(whole);
    if (!allocation) {
        m1_arena_exhausted(arena);
    }
    char *block = allocation + sizeof(M1Chunk);
    block = slack ? place_on_huge_pages(block, size) : block;
    M1Chunk *chunk = (M1Chunk *)(void *)block - 1;
    *chunk = (M1Chunk){.older = arena->chunks, .allocation = allocation};
    if (chunk->older) {
        chunk->older->newer = chunk;
    }
    arena->chunks = chunk;
    return block;
}

static void free_chunk(M1Arena *arena, M1Chunk *chunk) {
    if (chunk->older) {
        chunk->older->newer = chunk->newer;
    }
    *(chunk->newer ? &chunk->newer->older : &arena->chunks) = chunk->older;
    free(chunk->allocation);
}

void *m1_arena_alloc_slow(M1Arena *arena, size_t size) {
    if (is_large(size)) {
        return new_chunk(arena, size, true);
    }
    arena->next = new_chunk(arena, HUGE_PAGE, true);
    arena->room = HUGE_PAGE;
    return m1_arena_alloc(arena, size);
}

void *m1_arena_grow(M1Arena *arena, void *items, size_t item_size, size_t *capacity,
                    size_t needed) {
    if (needed > SIZE_MAX / 4 / item_size) {
        m1_arena_exhausted(arena);
    }
    size_t old_size = *capacity * item_size;
    size_t doubled = *capacity ? *capacity * 2 : FIRST_CAPACITY;
    *capacity = needed > doubled ? needed : doubled;
    size_t size = *capacity * item_size;
    void *block = is_large(size) ? new_chunk(arena, size, false) : m1_arena_alloc(arena, size);
    if (items) {
        memcpy(block, items, old_size);
    }
    if (items && is_large(old_size)) {
        free_chunk(arena, (M1Chunk *)items - 1);
    }
    return block;
}

char *m1_arena_string(M1Arena *arena, const char *text, size_t length) {
    char *copy = m1_arena_alloc(arena, length + 1);
    return length ? memcpy(copy, text, length) : copy;
}

void m1_arena_free(M1Arena *arena) {
    while (arena->chunks) {
        M1Chunk *older = arena->chunks->older;
        free(arena->chunks->allocation);
        arena->chunks = older;
    }
    arena->next = NULL;
    arena->room = 0;
}
