// Which source lines have run, as a tracefile in the format of lcov, which CI tools read. A record
// names a file, gives each line that has an instruction with the times that it ran, and ends with
// the number of those lines and of the ones that ran at all:
//
//     SF:game.mac
//     DA:12,60
//     DA:13,0
//     LF:2
//     LH:1
//     end_of_record

#include "session/lines.h"

#include "base/text.h"

#include <inttypes.h>

// Returns how often the line of `*word` ran, and moves past its words. One use of a line ran as
// often as its busiest word, and the uses are added up.
static uint64_t count_line(const M1LineWord **word, const M1LineWord *end,
                           const uint64_t *executions) {
    const M1LineWord *line = *word;
    uint64_t total = 0;
    while (*word < end && m1_lines_share_line(*word, line)) {
        uint64_t most = 0;
        for (const M1LineWord *use = *word; *word < end && m1_lines_share_use(*word, use);
             ++*word) {
            most = executions[(*word)->address] > most ? executions[(*word)->address] : most;
        }
        total += most;
    }
    return total;
}

void m1_coverage_write(M1Buffer *out, const M1Session *session) {
    const uint64_t *executions = session->probe.executions;
    M1Lines lines = m1_lines_gather(out->arena, session->program, executions);
    if (!lines.count) {
        return;
    }
    const M1LineWord *end = lines.items + lines.count;
    for (const M1LineWord *word = lines.items; word < end;) {
        const M1LineWord *first = word;
        size_t found = 0;
        size_t hit = 0;
        m1_buffer_text(out, "TN:\nSF:");
        m1_text_show(out, first->file->name, strlen(first->file->name));
        for (; word < end && m1_lines_share_file(word, first); found++) {
            uint32_t line = word->line;
            uint64_t count = count_line(&word, end, executions);
            m1_buffer_printf(out, "\nDA:%" PRIu32 ",%" PRIu64, line, count);
            hit += count > 0;
        }
        m1_buffer_printf(out, "\nLF:%zu\nLH:%zu\nend_of_record\n", found, hit);
    }
}
