// macro1-sim: runs a program on a simulated PDP-1, without a window.

#include "base/text.h"
#include "macro1-sim/console.h"
#include "session/describe.h"
#include "session/duration.h"
#include "session/explain.h"
#include "session/layout.h"
#include "session/lines.h"
#include "session/timing.h"

#include <inttypes.h>

#define DEFAULT_TIME (60 * M1_SECOND)

static uint32_t address_of(M1Console *console, const char *option, const char *expression) {
    M1Program *program = console->session->program;
    return m1_layout_entry(program, m1_setup_address(console->cli, program, option, expression));
}

static M1Goal goal_of(M1Console *console) {
    const M1SimSettings *settings = console->settings;
    M1Goal goal = {.time = settings->time, .instructions = settings->steps};
    if (settings->until) {
        goal.address = address_of(console, "--until", settings->until);
        goal.hits = settings->hits ? settings->hits : 1;
    }
    if (goal.time == M1_NO_LIMIT && goal.instructions == M1_NO_LIMIT) {
        goal.time = settings->until ? M1_DEFAULT_WAIT : DEFAULT_TIME;
    }
    return goal;
}

static bool set_up(M1Console *console, M1Bytes tape) {
    const M1SimSettings *settings = console->settings;
    M1Session *session = console->session;
    if (settings->frame) {
        m1_session_time_frames(session, address_of(console, "--frame", settings->frame));
    }
    if (settings->outputs[M1_SIM_PROFILE]) {
        m1_session_profile(session);
    }
    if (settings->outputs[M1_SIM_COVERAGE]) {
        if (!m1_lines_gather(&console->cli->arena, session->program, NULL).count) {
            m1_cli_misuse(console->cli, "--coverage counts source lines, so it needs the sources");
        }
        m1_session_count_executions(session);
    }
    session->is_tracing = settings->outputs[M1_SIM_TRACE];
    // With only a count of steps for a limit, nothing else would end a wait for a key.
    session->machine.keyboard.is_closed =
        settings->steps != M1_NO_LIMIT && settings->time == M1_NO_LIMIT;
    m1_setup_machine(console->cli, &settings->setup, session, tape);
    if (session->stop == M1_STOP_HALT && !settings->setup.start && !settings->script &&
        !settings->is_quiet) {
        m1_cli_say(console->cli, "the tape loads and then halts; --start gives an address to run");
    }
    return m1_cli_report(console->cli);
}

// Says what happened, and returns whether that is what was asked for.
static bool run_to_goal(M1Console *console, const M1Goal *goal, M1Buffer *summary) {
    M1Session *session = console->session;
    M1RunEnd end = m1_session_run(session, goal);
    m1_describe_end(summary, session, end);
    if (end == M1_END_FAULT) {
        m1_explain_fault(session, (M1Span){0});
    } else if (goal->hits && end != M1_END_ARRIVAL) {
        const char *how =
            m1_buffer_format(summary->arena, "reached %" PRIu64 " of %" PRIu64 " times",
                             session->arrivals, goal->hits);
        m1_diag_report(session->diags, M1_E_EXPECTATION, (M1Span){0}, "%s was %s: %s",
                       m1_describe_place(session, goal->address),
                       session->arrivals ? how : "not reached", m1_buffer_string(summary));
    }
    return !session->diags->errors;
}

// The same for a script, or for the debugger.
static bool follow_script(M1Console *console, M1Script *script, M1Buffer *summary) {
    bool passed = console->settings->debugs ? m1_sim_debug(console, script)
                                            : m1_script_follow(script) != M1_SCRIPT_FAILED;
    uint64_t met = m1_script_met(script);
    m1_buffer_printf(summary, "the script %s at %s with %" PRIu64 " expectation%s met",
                     passed ? "ended" : "failed",
                     m1_describe_place(console->session, console->session->machine.pc), met,
                     m1_text_plural(met));
    return passed;
}

static void report_frames(M1Session *session) {
    M1Buffer line = {.arena = session->line.arena};
    if (m1_timing_frames(&line, session)) {
        session->host.write(session->host.context, M1_STREAM_PRINTED, m1_buffer_bytes(&line));
        return;
    }
    m1_diag_report(session->diags, M1_E_EXPECTATION, (M1Span){0},
                   "there is no frame to time: %s was %s",
                   m1_describe_place(session, session->frames.address),
                   session->frames.has_begun ? "reached only once" : "not reached");
}

static void summarize(M1Cli *cli, const M1Machine *machine, M1Buffer *summary) {
    m1_buffer_printf(summary, "; %" PRIu64 " instruction%s, ", machine->instructions,
                     m1_text_plural(machine->instructions));
    m1_duration_show(summary, machine->time);
    m1_cli_say(cli, "%s, %" PRIu64 " point%s; %s multiply", m1_buffer_string(summary),
               machine->points, m1_text_plural(machine->points),
               machine->multiply == M1_MULTIPLY_STEP ? "step" : "hardware");
}

static bool simulate(M1Cli *cli, const M1SimSettings *settings) {
    M1Bytes tape = {0};
    M1Request *request =
        m1_load_request(cli, &settings->load, cli->operands.items, cli->operands.count);
    M1Program *program = m1_setup_load(cli, &settings->setup, request, &tape);
    if (!m1_cli_report(cli) || !program) {
        return false;
    }
    M1Console console;
    M1Session *session = m1_console_begin(&console, cli, settings, program);
    M1Goal goal = goal_of(&console);
    if (!set_up(&console, tape)) {
        return false;
    }
    M1Buffer summary = {.arena = &cli->arena};
    bool is_scripted = settings->script || settings->debugs;
    M1Script *script = is_scripted ? m1_sim_prepare_script(&console) : NULL;
    if (is_scripted && !script) {
        return false;
    }
    m1_console_open(&console);
    bool passed =
        script ? follow_script(&console, script, &summary) : run_to_goal(&console, &goal, &summary);
    if (settings->frame) {
        report_frames(session);
    }
    m1_console_close(&console);
    passed &= m1_cli_report(cli);
    if (!settings->is_quiet) {
        summarize(cli, &session->machine, &summary);
    }
    return passed;
}

int main(int argc, char **argv) {
    M1Cli cli;
    M1SimSettings settings;
    m1_sim_read_settings(&cli, &settings, argc, argv);
    return m1_cli_end(&cli, simulate(&cli, &settings) ? M1_EXIT_SUCCESS : M1_EXIT_FAULT);
}
