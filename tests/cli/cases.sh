# The cases of the language and its messages. tests/cases/README gives their form.

. tests/harness.sh

cases tests/cases/*.txt
