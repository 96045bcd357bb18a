// A notice may come a million times in a run, so the places that have been told of are remembered,
// and nothing is worded twice. What the machine sees by itself is a warning. What only --check sees
// is an error, unless the word has been set in part.

#include "session/explain.h"

#include "session/describe.h"

// A message begins with the instruction and its place, and goes on with `text`. In these texts, $a
// is the notice's address, $i the instruction there, $u what that word is, $w the address of the
// array, and $d the device.
typedef struct {
    M1DiagId id;
    const char *text;
    const char *advice; // may be NULL
    const char *origin; // a note for the line that made the word or the array; may be NULL
} Wording;

// clang-format off
static const Wording wordings[M1_NOTICE_KINDS] = {
    [M1_NOTICE_LOST_CHARACTER] = {M1_W_LOST_OUTPUT,
        " is lost: the typewriter is still busy with the last character",
        .advice = "wait for each character, as 'tyo' does; or first ask with 'cks' if it is free"},
    [M1_NOTICE_LOST_LINE] = {M1_W_LOST_OUTPUT,
        " finds the punch still busy, and a real one would lose a line",
        .advice = "wait for each line, as 'ppa' and 'ppb' do"},
    [M1_NOTICE_LOST_POINT] = {M1_W_LOST_OUTPUT,
        " comes within 35us of the last point, which is lost",
        .advice = "wait for each point, with 'dpy', or with 'dpy-4000' and a later 'ioh'"},
    [M1_NOTICE_LOST_COMMAND] = {M1_W_LOST_OUTPUT,
        " gives no command: it takes up the wait of $i, which a break cut into",
        .advice = "in a routine for a break, use the form that does not wait, such as 'tyo-i'"},
    [M1_NOTICE_ABSENT_DEVICE] = {M1_W_ABSENT_DEVICE, .text = " calls on $d"},
    [M1_NOTICE_ONE_CHANNEL] = {M1_W_ABSENT_DEVICE,
        " calls on sixteen channels of sequence break, but there is only one",
        .advice = "--channels=16 gives the machine those"},
    [M1_NOTICE_ENDLESS_JUMP] = {M1_W_ENDLESS_JUMP,
        " jumps to itself, and no sequence break can end that",
        .advice = "to stop, use 'hlt'; if this is a routine's exit, no 'dap' has set it"},
    [M1_NOTICE_UNSET_READ] = {M1_E_UNSET_WORD,
        " reads $a, which nothing has loaded or stored",
        .origin = "its place is set aside here",
        .advice = "it is 0 here, but real core keeps what the last program left in it"},
    [M1_NOTICE_UNSET_BITS] = {M1_W_UNSET_BITS,
        " depends on the top six bits of $a, but only a 'dap' has set that word",
        .advice = "real core keeps what the last program left in those bits; set it with 'dac'"},
    [M1_NOTICE_CONSTANT_STORE] = {M1_E_CONSTANT_STORE,
        " stores into the constant at $a",
        .advice = "that changes it for every instruction that uses the same value"},
    [M1_NOTICE_DATA_EXECUTED] = {M1_E_DATA_EXECUTED,
        " leads to executing $a, $u", .origin = "that word comes from here"},
    [M1_NOTICE_OVERRUN] = {M1_E_ARRAY_OVERRUN,
        " runs off the end of the array $w, and stores into $a", .origin = "the array is here"},
};
// clang-format on

static const char *stands_for(const M1Session *session, const M1Notice *notice, char letter) {
    M1Use use = m1_image_use(&session->program->image, notice->address);
    const char *device = m1_notice_device_name(notice->word);
    M1Arena *arena = session->line.arena;
    switch (letter) {
    case 'i':
        return m1_describe_order(session, notice->address);
    case 'u':
        return use == M1_USE_CONSTANT   ? "which is a constant"
               : use == M1_USE_VARIABLE ? "which is a variable"
                                        : "where nothing was loaded";
    case 'd':
        return device
                   ? m1_buffer_format(arena, "the %s, which a stock PiDP-1 does not have", device)
                   : m1_buffer_format(arena, "device %02o, and there is none",
                                      (unsigned)notice->word & 077);
    default:
        return m1_describe_place(session, letter == 'w' ? notice->word : notice->address);
    }
}

static const char *fill_in(const M1Session *session, const M1Notice *notice, const char *text) {
    M1Buffer out = {.arena = session->line.arena};
    for (const char *sign; (sign = strchr(text, '$')); text = sign + 2) {
        m1_buffer_printf(&out, "%.*s%s", (int)(sign - text), text,
                         stands_for(session, notice, sign[1]));
    }
    m1_buffer_text(&out, text);
    return m1_buffer_string(&out);
}

// One missing device is one cause, however many iots call on it. So if a warning with this text has
// been given, the place becomes a note on that one. Returns whether it has.
static bool joins_warning(const M1Session *session, uint32_t place, const char *text) {
    enum { MOST_NOTES = 4 };
    for (size_t i = 0; i < session->diags->kept.count; i++) {
        M1Diagnostic *report = session->diags->kept.items[i];
        if (report->id == M1_W_ABSENT_DEVICE && strstr(report->text, text)) {
            m1_diag_note(session->diags, report->notes.count < MOST_NOTES ? report : NULL,
                         m1_describe_span(session->program, place), "%s does so too",
                         m1_describe_order(session, place));
            return true;
        }
    }
    return false;
}

static void tell(const M1Session *session, const M1Notice *notice) {
    const M1Program *program = session->program;
    const Wording *wording = &wordings[notice->kind];
    bool is_own_place = notice->address == notice->place;
    bool is_start = notice->kind == M1_NOTICE_DATA_EXECUTED && is_own_place;
    const char *text =
        fill_in(session, notice, is_start ? "the program starts at $a, $u" : wording->text);
    if (wording->id == M1_W_ABSENT_DEVICE && joins_warning(session, notice->place, text)) {
        return;
    }
    const M1Event *event = m1_program_origin(program, notice->place);
    M1Diagnostic *report =
        m1_diag_report(session->diags, wording->id, event ? event->span : (M1Span){0}, "%s%s",
                       is_start ? "" : m1_describe_order(session, notice->place), text);
    if (report && event) {
        report->frame = event->frame;
    }
    M1Span home = m1_describe_home(program, notice->kind == M1_NOTICE_OVERRUN ? notice->word
                                                                              : notice->address);
    if (wording->origin && home.start) {
        m1_diag_note(session->diags, report, home, "%s", wording->origin);
    } else if (notice->kind == M1_NOTICE_LOST_POINT && !is_own_place) {
        m1_diag_note(session->diags, report, m1_describe_span(program, notice->address),
                     "that point was from %s", m1_describe_order(session, notice->address));
    }
    if (wording->advice) {
        m1_diag_note(session->diags, report, (M1Span){0}, "%s", wording->advice);
    }
}

void m1_explain_notice(void *context, const M1Notice *notice) {
    M1Session *session = context;
    uint16_t *told = &M1_TABLE_AT(session->line.arena, &session->told, notice->place);
    if (!(*told >> notice->kind & 1)) {
        *told |= (uint16_t)(1U << notice->kind);
        tell(session, notice);
    }
}
