// A notice may come a million times in a run, so the places that have been told of are remembered,
// and nothing is worded twice. What the machine sees by itself is a warning. What only --check sees
// is an error, unless the word has been set in part.

#include "session/notices.h"

#include "session/describe.h"

typedef struct {
    M1Session *session;
    const M1Notice *notice;
    M1Buffer text;
    M1Diagnostic *report;
} Teller;

static void say(Teller *t, const char *text) {
    m1_buffer_text(&t->text, text);
}

static void say_address(Teller *t, const char *before, uint32_t address) {
    say(t, before);
    m1_describe_address(&t->text, t->session->program, address);
}

static void say_instruction(Teller *t, uint32_t address) {
    say(t, "'");
    m1_describe_instruction(&t->text, t->session, address);
    say_address(t, "' at ", address);
}

// Reports what has been said so far, and `last`.
static void report(Teller *t, M1DiagId id, const char *last) {
    const M1Event *origin = m1_program_origin(t->session->program, t->notice->place);
    t->report = m1_diag_report(t->session->diags, id, origin ? origin->span : (M1Span){0}, "%s%s",
                               m1_buffer_string(&t->text), last);
    if (t->report && origin) {
        t->report->frame = origin->frame;
    }
    t->text.count = 0;
}

static void note(Teller *t, M1Span span, const char *last) {
    m1_diag_note(t->session->diags, t->report, span, "%s%s", m1_buffer_string(&t->text), last);
    t->text.count = 0;
}

static void advise(Teller *t, const char *advice) {
    note(t, (M1Span){0}, advice);
}

// Adds a note at the line that made or named a word, if there is one.
static void note_word(Teller *t, uint32_t address, const char *text) {
    M1Span span = m1_describe_home(t->session->program, address);
    if (span.start) {
        note(t, span, text);
    }
}

static void tell_lost_character(Teller *t) {
    report(t, M1_W_LOST_OUTPUT, " is lost: the typewriter is still busy with the last character");
    advise(t, "wait for each character, as 'tyo' does; or first ask with 'cks' if it is free");
}

static void tell_lost_line(Teller *t) {
    report(t, M1_W_LOST_OUTPUT, " finds the punch still busy, and a real one would lose a line");
    advise(t, "wait for each line, as 'ppa' and 'ppb' do");
}

static void tell_lost_point(Teller *t) {
    report(t, M1_W_LOST_OUTPUT, " comes within 35us of the last point, which is lost");
    if (t->notice->address != t->notice->place) {
        say(t, "that point was from ");
        say_instruction(t, t->notice->address);
        note(t, m1_describe_span(t->session->program, t->notice->address), "");
    }
    advise(t, "wait for each point, with 'dpy', or with 'dpy-4000' and a later 'ioh'");
}

static void tell_lost_command(Teller *t) {
    say(t, " gives no command: it takes up the wait of ");
    say_instruction(t, t->notice->address);
    report(t, M1_W_LOST_OUTPUT, ", which a break cut into");
    advise(t, "in a routine for a break, use the form that does not wait, such as 'tyo-i'");
}

// One missing device is one cause, however many iots call on it. So if a warning with this ending
// has been given, the place becomes a note on that one. Returns whether a new warning was needed.
static bool report_missing(Teller *t, const char *ending) {
    enum { MOST_NOTES = 4 };
    const M1Diagnostics *diags = t->session->diags;
    for (size_t i = 0; i < diags->kept.count; i++) {
        t->report = diags->kept.items[i];
        if (t->report->id == M1_W_ABSENT_DEVICE && strstr(t->report->text, ending)) {
            if (t->report->notes.count < MOST_NOTES) {
                note(t, m1_describe_span(t->session->program, t->notice->place), " does so too");
            }
            return false;
        }
    }
    report(t, M1_W_ABSENT_DEVICE, ending);
    return true;
}

static void tell_absent_device(Teller *t) {
    const char *name = m1_notice_device_name(t->notice->word);
    report_missing(
        t, name ? m1_buffer_format(t->text.arena,
                                   " calls on the %s, which a stock PiDP-1 does not have", name)
                : m1_buffer_format(t->text.arena, " calls on device %02o, and there is none",
                                   (unsigned)t->notice->word & 077));
}

static void tell_one_channel(Teller *t) {
    if (report_missing(t, " calls on sixteen channels of sequence break, but there is only one")) {
        advise(t, "--channels=16 gives the machine those");
    }
}

static void tell_endless_jump(Teller *t) {
    report(t, M1_W_ENDLESS_JUMP, " jumps to itself, and no sequence break can end that");
    advise(t, "to stop, use 'hlt'; if this is a routine's exit, no 'dap' has set it");
}

static void tell_unset_read(Teller *t) {
    say_address(t, " reads ", t->notice->address);
    report(t, M1_E_UNSET_WORD, ", which nothing has loaded or stored");
    note_word(t, t->notice->address, "its place is set aside here");
    advise(t, "it is 0 here, but real core keeps what the last program left in it");
}

static void tell_unset_bits(Teller *t) {
    say_address(t, " depends on the top six bits of ", t->notice->address);
    report(t, M1_W_UNSET_BITS, ", but only a 'dap' has set that word");
    advise(t, "real core keeps what the last program left in those bits; set it with 'dac'");
}

static void tell_constant_store(Teller *t) {
    say_address(t, " stores into the constant at ", t->notice->address);
    report(t, M1_E_CONSTANT_STORE, "");
    advise(t, "that changes it for every instruction that uses the same value");
}

static void tell_data_executed(Teller *t) {
    M1Use use = m1_image_use(&t->session->program->image, t->notice->address);
    bool is_start = t->notice->place == t->notice->address;
    t->text.count = is_start ? 0 : t->text.count;
    say_address(t, is_start ? "the program starts at " : " leads to executing ",
                t->notice->address);
    report(t, M1_E_DATA_EXECUTED,
           use == M1_USE_CONSTANT   ? ", which is a constant"
           : use == M1_USE_VARIABLE ? ", which is a variable"
                                    : ", where nothing was loaded");
    note_word(t, t->notice->address, "that word comes from here");
}

static void tell_overrun(Teller *t) {
    say_address(t, " runs off the end of the array ", t->notice->word);
    say_address(t, ", and stores into ", t->notice->address);
    report(t, M1_E_ARRAY_OVERRUN, "");
    note_word(t, t->notice->word, "the array is here");
}

// Each goes on from the words "'INSTRUCTION' at ADDRESS".
static void (*const tellers[M1_NOTICE_KINDS])(Teller *t) = {
    [M1_NOTICE_LOST_CHARACTER] = tell_lost_character,
    [M1_NOTICE_LOST_LINE] = tell_lost_line,
    [M1_NOTICE_LOST_POINT] = tell_lost_point,
    [M1_NOTICE_LOST_COMMAND] = tell_lost_command,
    [M1_NOTICE_ABSENT_DEVICE] = tell_absent_device,
    [M1_NOTICE_ONE_CHANNEL] = tell_one_channel,
    [M1_NOTICE_ENDLESS_JUMP] = tell_endless_jump,
    [M1_NOTICE_UNSET_READ] = tell_unset_read,
    [M1_NOTICE_UNSET_BITS] = tell_unset_bits,
    [M1_NOTICE_CONSTANT_STORE] = tell_constant_store,
    [M1_NOTICE_DATA_EXECUTED] = tell_data_executed,
    [M1_NOTICE_OVERRUN] = tell_overrun,
};

void m1_notices_tell(M1Session *session, const M1Notice *notice) {
    M1Arena *arena = session->program->sources->arena;
    uint16_t *told = &M1_TABLE_AT(arena, &session->told, notice->place);
    if (*told >> notice->kind & 1) {
        return;
    }
    *told |= (uint16_t)(1U << notice->kind);
    Teller teller = {session, notice, {.arena = arena}, NULL};
    say_instruction(&teller, notice->place);
    tellers[notice->kind](&teller);
}
