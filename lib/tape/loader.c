// The words of the two loaders, and the choice of a place for ours. Users keep tapes, and a tape's
// format is recognized by these words, so they must never change.

#include "tape/loader.h"

M1Word m1_loader_word(unsigned index) {
    static const M1Word words[M1_LOADER_WORDS] = {
        0730002, 0327760, 0107760, 0327776, 0730002, 0327777, 0730002,
        0000000, 0217760, 0407776, 0247776, 0447760, 0527777, 0607757,
        0207776, 0407777, 0730002, 0327776, 0527776, 0760400, 0607751,
    };
    return words[index];
}

uint32_t m1_loader_clash(const M1Image *image) {
    for (uint32_t address = M1_LOADER_ADDRESS; address < M1_FIELD_WORDS; address++) {
        if (m1_image_loads(image, address)) {
            return address;
        }
    }
    return 0;
}

// The loader has no test for the end of the tape. Instead the last block puts `jmp i go` and the
// start address at `exit` and `go`, so that the start address has a checksum too. The words `to`
// and `sum` follow the loader, at 7776 and 7777.
M1Word m1_fields_loader_word(uint32_t address, unsigned index) {
    static const M1Word words[M1_FIELDS_LOADER_WORDS] = {
        0724074, // end,   eem        Once executed, this word holds the end of each block.
        0730002, // block, rpb
        0327776, //        dio to
        0327777, //        dio sum
        0730002, //        rpb
        0327751, //        dio end
        0730002, // word,  rpb
        0337776, //        dio i to
        0217776, //        lac i to
        0407777, //        add sum
        0247777, //        dac sum
        0447776, //        idx to
        0527751, //        sas end
        0607757, //        jmp word
        0407777, //        add sum    AC held the end address.
        0730002, //        rpb
        0327777, //        dio sum
        0527777, //        sas sum
        0760400, //        hlt
        0607752, // exit,  jmp block
        0000000, // go,    0
    };
    M1Word word = words[index];
    bool has_address = m1_instruction_group(word) == M1_GROUP_MEMORY;
    return has_address ? word - M1_LOADER_ADDRESS + (address & M1_ADDRESS_MASK) : word;
}

// Finds the highest room for the loader in the lowest field that has any, among the words whose use
// is at most `busiest`. A copy must not overlap the loader at 7751, which loads it.
static bool find_room(const M1Image *program, M1Use busiest, uint32_t *found) {
    for (uint32_t field = 0; field < M1_ADDRESSES; field += M1_FIELD_WORDS) {
        uint32_t room = 0;
        for (uint32_t address = field + M1_FIELD_WORDS; address-- > field;) {
            room = address == M1_LOADER_ADDRESS - 1 ? 0 : room;
            room = m1_image_use(program, address) <= busiest ? room + 1 : 0;
            if (room == M1_LOADER_ROOM) {
                *found = address;
                return true;
            }
        }
    }
    return false;
}

// Free core comes first, since a program may count on its variables being zero in an emulator.
// Where there is no room at all, the loader goes to the field in which the program starts, because
// the second READ IN can start only in the field that it loads.
M1LoaderPlace m1_fields_loader_place(const M1Image *program) {
    uint32_t address = 0;
    if (find_room(program, M1_USE_FREE, &address) ||
        find_room(program, M1_USE_VARIABLE, &address)) {
        return (M1LoaderPlace){address, false};
    }
    return (M1LoaderPlace){m1_address_operand(program->start, M1_LOADER_ADDRESS), true};
}
