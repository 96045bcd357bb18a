// Macro has no declaration for most arrays, so they are known by their shape. An array is a
// variable that has a dimension; or a tag with two or more words after it that are all reserved, or
// all data, up to the next tag:
//
//     dimension buf(20)       buf,  . 20/       buf,  repeat 20, 0

#include "session/layout.h"

#include "pdp1/instructions.h"
#include "sim/check.h"

M1Multiply m1_layout_multiply(const M1Program *program) {
    bool names_steps = false;
    bool names_hardware = false;
    for (uint32_t address = 0; address < program->image.end; address++) {
        const M1Event *origin = m1_program_origin(program, address);
        names_steps |= origin && origin->names_step;
        names_hardware |= origin && origin->names_hardware;
    }
    return names_steps == names_hardware ? M1_MULTIPLY_AUTO
           : names_steps                 ? M1_MULTIPLY_STEP
                                         : M1_MULTIPLY_HARDWARE;
}

uint32_t m1_layout_entry(const M1Program *program, uint32_t address) {
    const M1Event *head = m1_program_origin(program, address);
    uint32_t field = m1_address_field_start(address);
    M1Word call = M1_OP_JDA | (address - field);
    if (!head || head->is_instruction || address - field == M1_ADDRESS_MASK) {
        return address;
    }
    for (uint32_t place = field; place < field + M1_FIELD_WORDS; place++) {
        const M1Event *origin = m1_program_origin(program, place);
        if (origin && origin->is_instruction && origin->value == call) {
            return address + 1;
        }
    }
    return address;
}

typedef struct {
    const M1Program *program;
    uint8_t *mentions; // for each address, how its name is used
} Survey;

enum { AS_OPERAND = 1, AS_POINTER = 2 };

static Survey survey_of(const M1Program *program) {
    Survey survey = {program, M1_NEW(program->sources->arena, uint8_t, program->image.end)};
    for (uint32_t address = 0; address < program->image.end; address++) {
        const M1Event *origin = m1_program_origin(program, address);
        if (origin && origin->place.count == 1 && origin->place.sum < program->image.end) {
            bool is_operand = origin->kind == M1_EVENT_WORD &&
                              m1_instruction_group(origin->value) == M1_GROUP_MEMORY;
            survey.mentions[origin->place.sum] |= is_operand ? AS_OPERAND : AS_POINTER;
        }
    }
    return survey;
}

static bool can_be_in_array(const M1Program *program, uint32_t address, M1Use use) {
    const M1Event *origin = m1_program_origin(program, address);
    return m1_image_use(&program->image, address) == use &&
           (use == M1_USE_RESERVED || (use == M1_USE_WORD && origin && !origin->is_instruction));
}

static bool is_named(const M1Program *program, uint32_t address) {
    const M1Symbol *symbol = m1_symbols_at(&program->names, address);
    return symbol && symbol->kind <= M1_SYMBOL_VARIABLE;
}

// Returns whether a tag only marks a place in the middle of a reserved array: more reserved words
// follow, and the program uses that word, but never points there.
static bool marks_middle(const Survey *survey, uint32_t address) {
    return survey->mentions[address] == AS_OPERAND && !is_named(survey->program, address + 1) &&
           can_be_in_array(survey->program, address + 1, M1_USE_RESERVED);
}

// Returns the address after the array that a symbol names. If it names none, that is at most one
// word on.
static uint32_t end_of_array(const Survey *survey, const M1Symbol *symbol) {
    const M1Program *program = survey->program;
    if (symbol->kind != M1_SYMBOL_TAG) {
        return symbol->value + (symbol->kind == M1_SYMBOL_VARIABLE ? symbol->size : 0);
    }
    M1Use use = m1_image_use(&program->image, symbol->value);
    uint32_t end = symbol->value;
    while (can_be_in_array(program, end, use) &&
           (end == symbol->value || !is_named(program, end) || marks_middle(survey, end))) {
        end++;
    }
    return end;
}

// Numbers the arrays, and returns for each address the number of the array that begins there.
static const uint16_t *find_arrays(M1Layout *layout, const M1Program *program) {
    M1Arena *arena = program->sources->arena;
    Survey survey = survey_of(program);
    uint16_t *numbers = M1_NEW(arena, uint16_t, program->image.end);
    M1_EACH (const M1Symbol, symbol, program->symbols) {
        if (symbol->value >= program->image.end || numbers[symbol->value]) {
            continue;
        }
        M1Array array = {symbol->value, end_of_array(&survey, symbol)};
        if (array.end > array.first + 1 && array.end <= program->image.end) {
            M1_PUSH(arena, &layout->arrays) = array;
            numbers[array.first] = (uint16_t)layout->arrays.count;
            if (symbol->kind == M1_SYMBOL_VARIABLE) {
                memset(layout->uses + array.first, M1_USE_RESERVED, array.end - array.first);
            }
        }
    }
    return numbers;
}

// Gives a word that holds this place the number of the array that it points into, if any. A
// distance such as `b-a` leads from one array to another, so it gets the last number, which is all
// of core.
static void point(M1Machine *machine, const M1Image *image, const uint16_t *numbers,
                  uint32_t address, M1PlaceSum place) {
    if (place.count == 1 && place.sum < image->end && numbers[place.sum]) {
        machine->arrays[address] = numbers[place.sum];
    } else if (place.count == 0 && place.sum) {
        machine->arrays[address] = (uint16_t)machine->layout->arrays.count;
    }
}

void m1_layout_check(M1Machine *machine, const M1Program *program) {
    const M1Image *image = &program->image;
    M1Layout *layout = M1_NEW(program->sources->arena, M1Layout, 1);
    memcpy(layout->uses, image->use, image->end);
    const uint16_t *numbers = find_arrays(layout, program);
    M1_PUSH(program->sources->arena, &layout->arrays) = (M1Array){0, M1_ADDRESSES};
    machine->layout = layout;
    for (uint32_t address = 0; address < image->end; address++) {
        const M1Event *origin = m1_program_origin(program, address);
        if (!origin) {
            continue;
        }
        point(machine, image, numbers, address, origin->place);
        // Constants that are written in different ways may share a word.
        if (origin->place.count == 1 && origin->place.is_constant) {
            point(machine, image, numbers, origin->place.sum, origin->constant_place);
        }
    }
}
