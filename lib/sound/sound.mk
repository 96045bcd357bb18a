# Only the programs that make sound need the mathematics library.

$(BUILD)/bin/macro1-sim$(EXE) $(BUILD)/tests/sound: PROGRAM_LIBS += -lm
