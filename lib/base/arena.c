// Small blocks are cut from shared chunks. A large block has a chunk to itself, so that a growing
// array can be reallocated without leaving its earlier copies behind.

#include "base/arena.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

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
enum { LARGE_BLOCK = 32 * 1024 };
#endif
enum { SHARED_CHUNK = 1024 * 1024, FIRST_CAPACITY = 16 };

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

static void *new_chunk(M1Arena *arena, size_t size) {
    M1Chunk *chunk = size < SIZE_MAX / 2 ? calloc(1, sizeof *chunk + size) : NULL;
    if (!chunk) {
        exhausted(arena);
    }
    chunk->older = arena->chunks;
    return link_chunk(arena, chunk);
}

void *m1_arena_alloc_slow(M1Arena *arena, size_t size) {
    if (is_large(size)) {
        return new_chunk(arena, size);
    }
    arena->next = new_chunk(arena, SHARED_CHUNK);
    arena->room = SHARED_CHUNK;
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
        return link_chunk(arena, chunk);
    }
    void *block = is_large(size) ? new_chunk(arena, size) : m1_arena_alloc(arena, size);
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
