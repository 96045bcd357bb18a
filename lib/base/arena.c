// Small blocks are cut from shared chunks. A large block has a chunk to itself, so that a growing
// array can be reallocated without leaving its earlier copies behind.

#include "base/arena.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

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
enum { LARGE_BLOCK = 256 * 1024 };
#endif
enum { HUGE_PAGE = 2 * 1024 * 1024, SHARED_CHUNK = 2 * HUGE_PAGE, FIRST_CAPACITY = 16 };

struct M1Chunk {
    _Alignas(M1_ARENA_ALIGNMENT) M1Chunk *older;
    M1Chunk *newer;
};

static bool is_large(size_t size) {
    size_t least = LARGE_BLOCK; // a variable, since gcc warns of comparing with a constant 0
    return size >= least;
}

static _Noreturn void exhausted(const M1Arena *arena) {
    if (arena->on_exhausted) {
        arena->on_exhausted();
    }
    abort();
}

// Points the neighbours of a new or moved chunk at it, and returns its block.
static void *link_chunk(M1Arena *arena, M1Chunk *chunk) {
    if (chunk->older) {
        chunk->older->newer = chunk;
    }
    *(chunk->newer ? &chunk->newer->older : &arena->chunks) = chunk;
    return chunk + 1;
}

// Faulting in small pages is a fifth of a short run, and one huge page costs what forty of them do.
// Returns how far into the block the first huge page could begin.
static size_t ask_for_huge_pages(char *block, size_t size) {
    size_t skipped = -(uintptr_t)block % HUGE_PAGE;
#ifdef MADV_HUGEPAGE
    if (size >= skipped + HUGE_PAGE) {
        madvise(block + skipped, (size - skipped) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
    }
#else
    (void)size;
#endif
    return skipped;
}

// Zeroing would touch every page of an array that may never fill.
static void *new_chunk(M1Arena *arena, size_t size, bool zeroed) {
    size = size < SIZE_MAX / 2 ? sizeof(M1Chunk) + size : SIZE_MAX / 2;
    M1Chunk *chunk = zeroed ? calloc(1, size) : malloc(size);
    if (!chunk) {
        exhausted(arena);
    }
    *chunk = (M1Chunk){.older = arena->chunks};
    return link_chunk(arena, chunk);
}

void *m1_arena_alloc_slow(M1Arena *arena, size_t size) {
    size_t room = is_large(size) ? size : SHARED_CHUNK;
    char *block = new_chunk(arena, room, true);
    size_t skipped = ask_for_huge_pages(block, room);
    if (is_large(size)) {
        return block;
    }
    arena->next = block + skipped;
    arena->room = room - skipped;
    return m1_arena_alloc(arena, size);
}

void *m1_arena_grow(M1Arena *arena, void *items, size_t item_size, size_t *capacity,
                    size_t needed) {
    if (needed > SIZE_MAX / 4 / item_size) {
        exhausted(arena);
    }
    size_t old_size = *capacity * item_size;
    size_t doubled = *capacity ? *capacity * 2 : FIRST_CAPACITY;
    *capacity = needed > doubled ? needed : doubled;
    size_t size = *capacity * item_size;
    if (items && is_large(old_size)) {
        M1Chunk *chunk = realloc((M1Chunk *)items - 1, sizeof *chunk + size);
        if (!chunk) {
            exhausted(arena);
        }
        ask_for_huge_pages((char *)chunk, size);
        return link_chunk(arena, chunk);
    }
    void *block = is_large(size) ? new_chunk(arena, size, false) : m1_arena_alloc(arena, size);
    ask_for_huge_pages(block, size);
    return items ? memcpy(block, items, old_size) : block;
}

char *m1_arena_string(M1Arena *arena, const char *text, size_t length) {
    char *copy = m1_arena_alloc(arena, length + 1);
    return length ? memcpy(copy, text, length) : copy;
}

void m1_arena_free(M1Arena *arena) {
    while (arena->chunks) {
        M1Chunk *older = arena->chunks->older;
        free(arena->chunks);
        arena->chunks = older;
    }
    arena->next = NULL;
    arena->room = 0;
}
