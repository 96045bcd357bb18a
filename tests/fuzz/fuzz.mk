# make fuzz    builds each tests/fuzz/NAME.c with clang, libFuzzer and the sanitizers, and runs it
#              for SECONDS; FUZZ=NAME picks one. The inputs that it finds stay in
#              $(BUILD)/fuzz/NAME for the next run, and one that fails is saved beside that folder.

FUZZ = $(patsubst tests/fuzz/%.c,%,$(wildcard tests/fuzz/*.c))
FUZZ_CC = clang
FUZZ_CFLAGS = -O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all
FUZZ_BUILD = $(BUILD)/fuzz
# Not ?=, since a shell may export a SECONDS of its own.
SECONDS = 60

.PHONY: fuzz

# Made only by the inner make, whose BUILD is the outer one's FUZZ_BUILD.
$(BUILD)/fuzzers/%: $(BUILD)/obj/tests/fuzz/%.o $(BUILD)/libmacro1.a
	@mkdir -p $(@D)
	$(LINK) -fsanitize=fuzzer -o $@ $^ $(PROGRAM_LIBS) $(LDLIBS)

fuzz: all
	$(MAKE) BUILD=$(FUZZ_BUILD) CC=$(FUZZ_CC) CFLAGS='$(FUZZ_CFLAGS)' \
		$(FUZZ:%=$(FUZZ_BUILD)/fuzzers/%)
	sh tests/fuzz/make-seeds $(BUILD)/bin $(FUZZ_BUILD)/seeds
	for name in $(FUZZ); do \
		mkdir -p $(FUZZ_BUILD)/$$name && \
		$(FUZZ_BUILD)/fuzzers/$$name -max_total_time=$(SECONDS) -timeout=10 -print_final_stats=1 \
			-artifact_prefix=$(FUZZ_BUILD)/$$name- $(FUZZ_BUILD)/$$name $(FUZZ_BUILD)/seeds \
			|| exit 1; \
	done
