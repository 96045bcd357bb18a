# The cases of the language and its messages, on a port.

port-cases tests/cases/*.txt
