// The phosphor is not simulated as time passes. Each of the screen's 1024 by 1024 positions only
// remembers when the beam last hit it, and how hard. Its colour at any later time follows from that
// age, so plotting a point is one store, and painting visits only the positions that still glow.
//
// A colour is made of two strengths: the blue-white flash in its high four bits, and the
// yellow-green afterglow in its low four. The palette turns those into red, green and blue.

#include "picture/phosphor.h"

#include <stdbool.h>

enum {
    SIDE = 1024,
    TILE = 16, // positions are kept in squares, made when first hit: most screens are mostly dark
    TILES = SIDE / TILE,

    // Ages are in ticks of 1024 microseconds. The eye holds a flash for longer than the tube does,
    // and so must a picture: Spacewar! draws its stars only every 88 milliseconds.
    TICK_BITS = 10,
    FLASH_HOLDS = 112,
    FLASH_ENDS = 160,
    GLOW_HALVES = 1200,
    GLOW_ENDS = 4096,
    SWEEP_PERIOD = 1 << 16,

    // A hit is the low bits of its tick, above a mark and three bits of intensity. 0 means none.
    HIT_BITS = 4,
    HIT_MARK = 8,
    INTENSITIES = 8,
    DIMMEST = -4,

    FULL = 256,
    FULL_FLASH = 14,
    FULL_GLOW = 15,
    WIDEST_REACH = 6, // of a spot from its centre, in pixels
};

typedef struct {
    uint16_t column, row;
} Position;

struct M1Phosphor {
    M1Arena *arena;
    uint64_t next_sweep; // sweeping by this tick keeps any hit's age from wrapping
    M1_VECTOR(Position) lit;
    uint32_t *tiles[TILES * TILES];
};

// The pixels of a spot, and the strength of each.
typedef struct {
    unsigned count;
    struct {
        int right, down;
        unsigned weight;
    } pixels[(2 * WIDEST_REACH + 1) * (2 * WIDEST_REACH + 1)];
} Spot;

M1Phosphor *m1_phosphor_new(M1Arena *arena) {
    M1Phosphor *phosphor = M1_NEW(arena, M1Phosphor, 1);
    phosphor->arena = arena;
    return phosphor;
}

static inline uint32_t *hit_at(M1Phosphor *phosphor, Position at) {
    uint32_t **tile = &phosphor->tiles[at.row / TILE * TILES + at.column / TILE];
    if (!*tile) {
        *tile = M1_NEW(phosphor->arena, uint32_t, TILE * TILE);
    }
    return &(*tile)[at.row % TILE * TILE + at.column % TILE];
}

static uint32_t age_of(uint32_t hit, uint64_t tick) {
    return ((uint32_t)tick - (hit >> HIT_BITS)) & (UINT32_MAX >> HIT_BITS);
}

// Forgets the positions that have gone dark.
static void sweep(M1Phosphor *phosphor, uint64_t tick) {
    bool all_dark = tick >= phosphor->next_sweep + GLOW_ENDS;
    size_t kept = 0;
    for (size_t i = 0; i < phosphor->lit.count; i++) {
        uint32_t *hit = hit_at(phosphor, phosphor->lit.items[i]);
        if (all_dark || age_of(*hit, tick) >= GLOW_ENDS) {
            *hit = 0;
        } else {
            phosphor->lit.items[kept++] = phosphor->lit.items[i];
        }
    }
    phosphor->lit.count = kept;
    phosphor->next_sweep = tick + SWEEP_PERIOD;
}

void m1_phosphor_clear(M1Phosphor *phosphor) {
    sweep(phosphor, phosphor->next_sweep + GLOW_ENDS);
    phosphor->next_sweep = 0;
}

void m1_phosphor_plot(M1Phosphor *phosphor, uint64_t time, int x, int y, int intensity) {
    uint64_t tick = time >> TICK_BITS;
    if (tick >= phosphor->next_sweep) {
        sweep(phosphor, tick);
    }
    Position at = {(uint16_t)((unsigned)(SIDE / 2 + x) % SIDE),
                   (uint16_t)((unsigned)(SIDE / 2 - y) % SIDE)};
    uint32_t *hit = hit_at(phosphor, at);
    unsigned strength = (unsigned)(intensity - DIMMEST) % INTENSITIES;
    if (!*hit) {
        M1_PUSH(phosphor->arena, &phosphor->lit) = at;
    } else if (strength < *hit % INTENSITIES && age_of(*hit, tick) < FLASH_HOLDS) {
        return; // a dim point does not put out a bright one
    }
    *hit = (uint32_t)tick << HIT_BITS | HIT_MARK | strength;
}

// The part of FULL that is left of the flash.
static unsigned flash_at(unsigned age) {
    if (age < FLASH_HOLDS) {
        return FULL;
    }
    return age < FLASH_ENDS ? FULL * (FLASH_ENDS - age) / (FLASH_ENDS - FLASH_HOLDS) : 0;
}

// The afterglow of P7 falls as a hyperbola, fast at first; this one is bent to reach 0.
static unsigned glow_at(unsigned age) {
    unsigned since = age < FLASH_HOLDS ? 0 : age - FLASH_HOLDS;
    return FULL * GLOW_HALVES / (GLOW_HALVES + since) * (GLOW_ENDS - since) / GLOW_ENDS;
}

// The beam is about three positions wide. In a small picture it stays wide enough to be seen.
static void shape_spot(Spot *spot, unsigned size) {
    int side = size < 768 ? 768 : (int)size;
    int edge = side * side / SIDE * 5 / 8; // the radius squared, in 256ths of a square pixel
    spot->count = 0;
    for (int down = -WIDEST_REACH; down <= WIDEST_REACH; down++) {
        for (int right = -WIDEST_REACH; right <= WIDEST_REACH; right++) {
            int inside = edge - FULL * (down * down + right * right);
            if (inside > 0) {
                spot->pixels[spot->count].right = right;
                spot->pixels[spot->count].down = down;
                spot->pixels[spot->count++].weight = (unsigned)(FULL * inside / edge);
            }
        }
    }
}

static unsigned larger(unsigned a, unsigned b) {
    return a > b ? a : b;
}

// Where spots overlap, the stronger flash and the stronger glow show. Strengths are in 256ths.
static void paint_spot(const Spot *spot, Position at, unsigned flash, unsigned glow,
                       uint8_t *pixels, unsigned size) {
    unsigned centre_column = at.column * size / SIDE, centre_row = at.row * size / SIDE;
    for (unsigned i = 0; i < spot->count; i++) {
        unsigned column = centre_column + (unsigned)spot->pixels[i].right;
        unsigned row = centre_row + (unsigned)spot->pixels[i].down;
        if (column < size && row < size) {
            unsigned weight = spot->pixels[i].weight, half = FULL * FULL / 2;
            uint8_t *pixel = &pixels[row * size + column];
            *pixel = (uint8_t)(larger(*pixel >> 4, (flash * weight + half) / (FULL * FULL)) << 4 |
                               larger(*pixel & 15, (glow * weight + half) / (FULL * FULL)));
        }
    }
}

void m1_phosphor_paint(M1Phosphor *phosphor, uint64_t time, uint8_t *pixels, unsigned size) {
    uint64_t tick = time >> TICK_BITS;
    sweep(phosphor, tick);
    Spot spot;
    shape_spot(&spot, size);
    for (size_t i = 0; i < phosphor->lit.count; i++) {
        Position at = phosphor->lit.items[i];
        uint32_t hit = *hit_at(phosphor, at);
        unsigned age = age_of(hit, tick), strength = hit % INTENSITIES;
        unsigned gain = FULL / 2 + FULL / 2 * strength / (INTENSITIES - 1);
        paint_spot(&spot, at, FULL_FLASH * gain * flash_at(age) / FULL,
                   FULL_GLOW * gain * glow_at(age) / FULL, pixels, size);
    }
}

void m1_phosphor_palette(uint8_t palette[M1_PHOSPHOR_COLOURS * 3]) {
    static const unsigned flash_colour[] = {200, 222, 400}, glow_colour[] = {170, 225, 50};
    for (unsigned colour = 0; colour < M1_PHOSPHOR_COLOURS; colour++) {
        unsigned flash = colour >> 4, glow = colour & 15;
        // The flash outshines the glow that is under it.
        unsigned seen_glow = glow > flash ? glow - flash * 3 / 4 : glow / 4;
        for (unsigned part = 0; part < 3; part++) {
            unsigned light =
                flash_colour[part] * flash / FULL_FLASH + glow_colour[part] * seen_glow / FULL_GLOW;
            palette[colour * 3 + part] = (uint8_t)(light < UINT8_MAX ? light : UINT8_MAX);
        }
    }
}
