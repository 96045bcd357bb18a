# The commands of the README and the manual that need the real programs.
. tests/harness.sh
. tests/manual/follow.sh

test_commands_on_the_real_programs_work_as_shown() {
    follow_all real
}

run_tests
