// What front ends rely on: a paused command goes on as if it had not been, and going back finds the
// very machine that was there, whatever was done to it from outside.

#include "support/programs.h"

#include "script/script.h"
#include "session/history.h"

// It calls, plots, waits for the typewriter, is interrupted, and depends on a switch.
static const char source[] = "busy\n"
                             "3/\tidx breaks\n\tlac 0\n\tlio 2\n\tjmp i 1\n"
                             "100/\ngo,\tcbs\n\tesm\n"
                             "loop,\tlac seed\n\tjda mix\n\tlaw 7\n\tdac seed\n"
                             "\tdpy\n\tszs 10\n\tidx seed\n"
                             "\tlaw i 40\n\tdac \\n\n\tisp n\n\tjmp .-1\n"
                             "\tidx rounds\n\tand (777\n\tsza\n\tjmp loop\n"
                             "\tlio (61\n\ttyo\n\tjmp loop\n"
                             "mix,\t0\n\tdap arg\narg,\txct\n\tadd mix\n\tral 5s\n\tdac mix\n"
                             "\tidx arg\n\tlac mix\n\tjmp i arg\n"
                             "seed,\t1\nrounds,\t0\nbreaks,\t0\n"
                             "\tconstants\n\tvariables\nstart go\n";

static void keep_text(void *text, M1Stream stream, M1Bytes bytes) {
    (void)stream;
    m1_buffer_append(text, bytes.data, bytes.size);
}

static bool always(void *context) {
    (void)context;
    return true;
}

static M1Session *new_session(void) {
    M1Buffer *text = M1_NEW(&arena, M1Buffer, 1);
    M1Buffer tape = *text = (M1Buffer){.arena = &arena};
    M1Program *program = program_of(source);
    m1_program_punch(&tape, program, &program->image, (M1PunchOptions){0}, &diags);
    M1Session *session = m1_session_new(
        program, &diags, (M1Host){.context = text, .write = keep_text, .may_go_on = always});
    m1_machine_mount(&session->machine, m1_buffer_bytes(&tape));
    ck_assert(m1_session_read_in(session));
    return session;
}

static M1Script *new_script(M1Session *session, const char *text) {
    M1Script *script = m1_script_new(session, (M1ScriptFiles){0}, true);
    bool is_sound = m1_script_read(script, m1_source_add_text(&sources, "s", bytes_of(text)));
    ck_assert_msg(is_sound, "%.2000s", diagnostics_text());
    return script;
}

static void assert_same(const M1Machine *a, const M1Machine *b) {
    ck_assert_uint_eq(a->instructions, b->instructions);
    ck_assert_uint_eq(a->time, b->time);
    ck_assert_uint_eq(a->pc, b->pc);
    ck_assert_uint_eq(a->ac, b->ac);
    ck_assert_uint_eq(a->io, b->io);
    ck_assert_uint_eq(a->switches, b->switches);
    ck_assert(memcmp(a->core, b->core, sizeof a->core) == 0);
}

START_TEST(pauses_change_nothing) {
    static const char text[] =
        "run until mix+1 hits 700\nfinish\nnext 300\nprint $elapsed, points\n"
        "break loop when [rounds] = 2000\nrun\nunbreak all\n"
        "repeat 9\ncall jda mix, law 3\nstep 1000\nend\n"
        "run until typed \"aaa\"\nwatch breaks\nrun\nback 5000\nbacktrace\n";
    random_seed(_i);
    M1Session *whole = new_session();
    M1Session *paused = new_session();
    ck_assert_int_eq(m1_script_follow(new_script(whole, text)), M1_SCRIPT_DONE);
    M1Script *script = new_script(paused, text);
    unsigned pauses = 0;
    M1ScriptResult result = M1_SCRIPT_PAUSED;
    for (; result == M1_SCRIPT_PAUSED; pauses++) {
        paused->pause_time = paused->machine.time + 1 + random_below(_i % 2 ? 60 : 20000);
        result = m1_script_follow(script);
    }
    ck_assert_int_eq(result, M1_SCRIPT_DONE);
    ck_assert_uint_gt(pauses, 100);
    assert_same(&paused->machine, &whole->machine);
    ck_assert_str_eq(m1_buffer_string(paused->host.context), m1_buffer_string(whole->host.context));
}
END_TEST

START_TEST(a_paused_run_can_be_given_up) {
    M1Session *session = new_session();
    M1Script *script = new_script(session, "run\nprint \"more\"\n");
    session->pause_time = 1000;
    ck_assert_int_eq(m1_script_follow(script), M1_SCRIPT_PAUSED);
    m1_script_interrupt(script);
    ck_assert_int_eq(m1_script_follow(script), M1_SCRIPT_DONE);
    assert_contains(m1_buffer_string(session->host.context), "was interrupted at");
    ck_assert(!strstr(m1_buffer_string(session->host.context), "more"));
}
END_TEST

static void run_steps(M1Session *session, uint64_t count) {
    M1Goal goal = {.time = M1_NO_LIMIT, .instructions = session->machine.instructions + count};
    ck_assert_int_eq(m1_session_run(session, &goal), M1_END_STEPS);
}

// The runs are long enough that some snapshots are dropped.
START_TEST(going_back_finds_each_earlier_machine) {
    enum { MOMENTS = 30 };
    random_seed(_i);
    M1Session *session = new_session();
    struct {
        M1Machine *machine;
        uint32_t depth;
        uint64_t typed;
    } moments[MOMENTS];
    m1_session_follow_calls(session);
    m1_history_begin(session);
    for (size_t i = 0; i < MOMENTS; i++) {
        run_steps(session, 1 + random_below(i % 2 ? 30 : 2000000));
        moments[i].machine = M1_NEW(&arena, M1Machine, 1);
        m1_machine_copy(moments[i].machine, &session->machine);
        moments[i].depth = session->probe.calls->depth;
        moments[i].typed = session->progress.typed;
        run_steps(session, 1 + random_below(9));
        session->machine.switches ^= random_below(2) ? m1_machine_bits(1) : 0;
        if (random_below(3) == 0) {
            m1_session_deposit(session, 0104 + 030000 * random_below(2),
                               0700000 + random_below(100));
        }
    }
    for (size_t i = MOMENTS; i--;) {
        m1_history_go_back(session,
                           session->machine.instructions - moments[i].machine->instructions);
        assert_same(&session->machine, moments[i].machine);
        ck_assert_uint_eq(session->probe.calls->depth, moments[i].depth);
        ck_assert_uint_eq(session->progress.typed, moments[i].typed);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, pauses_change_nothing, 0, 4);
    tcase_add_test(tests, a_paused_run_can_be_given_up);
    tcase_add_loop_test(tests, going_back_finds_each_earlier_machine, 0, 3);
}
