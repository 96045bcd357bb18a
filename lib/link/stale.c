// Each source's words are compared with the tape's. The sources may be a base and its patches, so a
// word of the tape is right if any of them gives it.

#include "link/stale.h"

static bool is_given(const M1Image *tape, const M1Assembly *const *sources, size_t count,
                     uint32_t address) {
    bool given = false;
    for (size_t i = 0; i < count && !given; i++) {
        given = m1_image_loads(&sources[i]->image, address) &&
                sources[i]->image.words[address] == m1_image_word(tape, address);
    }
    return given && m1_image_loads(tape, address);
}

void m1_stale_check(const M1Program *program, const M1Assembly *const *sources, size_t count,
                    bool will_be_patched, M1Diagnostics *diags) {
    for (size_t i = 0; i < count; i++) {
        unsigned words = 0;
        unsigned shared = 0;
        unsigned wrong = 0;
        unsigned first = 0;
        for (uint32_t address = 0; address < sources[i]->image.end; address++) {
            if (m1_image_loads(&sources[i]->image, address)) {
                words++;
                shared += m1_image_loads(&program->image, address);
                if (!is_given(&program->image, sources, count, address) && !wrong++) {
                    first = address;
                }
            }
        }
        if (wrong && (will_be_patched || shared * 2 > words)) {
            m1_diag_report(diags, M1_W_STALE_SYMBOLS, m1_source_span(sources[i]->files[0], 0, 0),
                           "this source does not give '%s', so its names may stand for other "
                           "words there: the tape differs in %u of its %u words, first at %04o",
                           program->base.file->name, wrong, words, first);
        }
    }
}
