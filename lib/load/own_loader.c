// Tapes from other assemblers, such as am1 and monas, begin with a loader of their own, and the
// rest is in whatever form that loader reads. We know none of those forms. Instead, when words
// follow the first program on a tape, the tape is read in on a simulated machine. If the machine
// goes on past that program's end, the program was a loader, and the image is what it left in core.
// sim/boot.c decides when a loader has finished.

#include "load/own_loader.h"

#include "sim/boot.h"
#include "tape/words.h"

enum { LARGEST_SECOND_LOADER = 0200 };

// The usual loader may bring in a second one, or start itself again. But a large program that it
// has loaded is the program, even if that goes on to read more code, as an editor with overlays
// does.
static bool may_bring_loader(const M1ObjectTape *tape) {
    size_t words = 0;
    for (size_t i = 0; i < tape->blocks.count; i++) {
        words += tape->blocks.items[i].count;
    }
    return tape->format != M1_FORMAT_FIELDS &&
           (words <= LARGEST_SECOND_LOADER || tape->image.start == M1_LOADER_ADDRESS);
}

static bool may_have_own_loader(const M1ObjectTape *tape) {
    M1WordReader rest = m1_words_at(tape->file, tape->end);
    M1Word word = 0;
    return m1_object_is_sound(tape) && m1_words_next(&rest, &word) &&
           (tape->has_loader ? may_bring_loader(tape) : tape->format == M1_FORMAT_READ_IN);
}

static M1Image image_in_core(M1Arena *arena, const M1Machine *machine, M1Stop stop) {
    M1Image image = m1_image_empty(arena);
    for (uint32_t address = 0; address < m1_machine_core_end(machine); address++) {
        if (m1_boot_loaded(machine, address)) {
            m1_image_store(&image, address, machine->core[address]);
        }
    }
    image.has_start = stop == M1_STOP_NONE;
    image.start = image.has_start ? machine->pc : 0;
    image.extend_mode = machine->extend;
    m1_image_cover(&image, image.start);
    return image;
}

static M1DiagId error_for(M1Stop stop) {
    if (stop == M1_STOP_CUT_SHORT || stop == M1_STOP_NO_START) {
        return M1_E_TAPE_TRUNCATED;
    }
    return stop == M1_STOP_CHECKSUM ? M1_E_TAPE_CHECKSUM : M1_E_TAPE_FORMAT;
}

M1ObjectTape *m1_load_tape(M1Arena *arena, const M1File *file) {
    M1ObjectTape *tape = m1_object_read(arena, file);
    if (!may_have_own_loader(tape)) {
        return tape;
    }
    M1Machine *machine = M1_NEW(arena, M1Machine, 1);
    m1_machine_mount(machine, file->given);
    M1Stop stop = m1_boot_read_in(machine);
    if (machine->reader.position <= tape->end) {
        return tape;
    }
    m1_object_take_image(tape, image_in_core(arena, machine, stop),
                         (uint32_t)machine->reader.position);
    if (stop != M1_STOP_NONE && stop != M1_STOP_HALT) {
        M1Buffer text = {.arena = arena};
        m1_boot_explain(&text, machine, stop);
        tape->ending = M1_ENDS_AT_LOADER_FAULT;
        tape->loader_fault = m1_buffer_string(&text);
        tape->loader_error = error_for(stop);
    }
    return tape;
}
