# Each shared library slows the start of a program, so only those that make pictures link these.

$(BUILD)/bin/macro1-sim$(EXE) $(BUILD)/tests/picture: PROGRAM_LIBS += $(PICTURE_LIBS)
