# make update-cases   rewrites the outcomes in tests/cases/*.txt as the assembler now gives them

.PHONY: update-cases case-seeds

update-cases: $(BUILD)/tools/cases
	@$< --update tests/cases/*.txt

# The source of each case is an input for the assembler's fuzzer to begin with. There the byte
# 01 separates its files.
fuzz: case-seeds
fuzz: FUZZ_CFLAGS += -DFUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
case-seeds:
	@mkdir -p $(FUZZ_BUILD)/assembler
	@awk '/^(==|--) / { close(seed); seed = "" } \
		/^== / { seed = "$(FUZZ_BUILD)/assembler/case-" ++count; next } \
		seed && !/^# / { if (sub(/<EOF>$$/, "\n\001")) printf "%s", $$0 >seed; else print >seed }' tests/cases/*.txt
