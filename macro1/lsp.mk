# macro1-lsp is built where jansson is found, and is the only program that links it.

$(BUILD)/obj/macro1/macro1-lsp/%.o: M1_CPPFLAGS += $(JSON_CPPFLAGS)
$(BUILD)/bin/macro1-lsp$(EXE): PROGRAM_LIBS += $(JSON_LIBS)
$(BUILD)/tests/uri$(EXE): $(call objects,macro1/macro1-lsp/uri.c)
$(BUILD)/tests/uri$(EXE): PROGRAM_LIBS += $(BUILD)/libmacro1.a
