# make bench   times the programs as whole processes, beside simtools macro1 (PEER_MACRO1 names its
#              binary) and SIMH, on real programs too if PDP1_CORPUS names their folder;
#              ONLY=TEXT picks rows by heading or name, and ONLY=goals those that have a goal

.PHONY: bench

$(BUILD)/bench/%: $(BUILD)/obj/tests/bench/%.o
	@mkdir -p $(@D)
	$(LINK) $(BENCH_LDFLAGS) -o $@ $^ $(LDLIBS)

# Linux counts the memory of a parent toward the peak of its child, so the timer is kept small.
$(BUILD)/bench/timer: BENCH_LDFLAGS = $(STATIC)

$(BUILD)/bench/typist: $(LIBRARIES)

bench: all $(BUILD)/bench/typist $(BUILD)/bench/timer $(BUILD)/bench/empty
	@BUILD=$(BUILD) ONLY=$(call quote,$(ONLY)) sh tests/bench/run
