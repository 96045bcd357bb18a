# make player  builds the page that macro1-play fills, from macro1/web; `make deps player` installs
#              the tools for that, which are clang, lld, wasi-libc and Node.js
# make play    opens the example game in it
#
# make check-player  the tests in Chromium; ONLY=TEXT picks files by name
# make lint-player   tsc, eslint and prettier
# make bench-player  the page's figures, with Spacewar! if PDP1_CORPUS names its folder
#
# An archive from `make dist` brings the player ready-built, in macro1/web/built. Remove that folder
# to build it afresh. WASM_CC names a compiler for wasm32-wasi, and WASI_NOTICE its C library's
# licence, which goes into the page.

WEB = macro1/web
PLAYER = $(BUILD)/share/macro1/player.html
PLAYER_FILES = $(PLAYER) $(PLAYER:.html=-notices.txt)
SHIPPED_PLAYER = $(WEB)/built
GAME = examples/duel/duel.mac

# Apple's clang cannot make WebAssembly, and Homebrew keeps its own off the PATH.
BREWED = $(firstword $(wildcard /opt/homebrew/opt /usr/local/opt))
WASM_CC ?= $(firstword $(wildcard $(BREWED)/llvm/bin/clang) clang) --target=wasm32-wasi
WASI_NOTICE ?= $(firstword $(wildcard $(BREWED)/wasi-libc/LICENSE) /usr/share/doc/wasi-libc/copyright)
NODE ?= node
NPM ?= npm

# The page's own C, and what it shares with the commands. tests/unit/web.c runs the same natively.
WEB_SOURCES = $(wildcard $(WEB)/glue/*.c) $(patsubst %,macro1/%.c,cli json load options page setup)
WASM_OBJECTS = $(patsubst %.c,$(BUILD)/wasm/%.o,$(wildcard lib/*/*.c) $(WEB_SOURCES)) \
	$(GENERATED:$(BUILD)/%.c=$(BUILD)/wasm/%.o)
# Bulk memory makes memset quick. With it clang 14 takes errno for a thread's own, though there is
# only one thread and the C library has a plain one.
WASM_FLAGS = -O2 -mbulk-memory -D_Thread_local= -fvisibility=hidden
WASM_COMPILE = $(WASM_CC) $(filter-out $(PICTURE_CPPFLAGS),$(M1_CPPFLAGS)) $(WARNINGS) $(WASM_FLAGS) -MMD -MP
WEB_PACKAGES = $(WEB)/node_modules/.package-lock.json

.PHONY: player play check-player lint-player bench-player

player: $(PLAYER)

# Where there is no browser to open it, the page is still made.
play: all player
	@rm -f $(BUILD)/play.html
	$(BUILD)/bin/macro1-play $(GAME) -o $(BUILD)/play.html --open || test -f $(BUILD)/play.html

check-player: all player $(WEB_PACKAGES)
	@BUILD=$(BUILD) NODE=$(NODE) ONLY=$(call quote,$(ONLY)) sh tests/run tests/player.sh

lint-player: $(WEB_PACKAGES)
	cd $(WEB) && $(NPM) run --silent lint

bench-player: all player $(WEB_PACKAGES)
	@BUILD=$(BUILD) $(NODE) $(WEB)/tests/bench.js

$(BUILD)/tests/web: $(call objects,$(WEB_SOURCES))
$(BUILD)/tests/web: PROGRAM_LIBS += $(BUILD)/libmacro1.a

$(WEB_PACKAGES): $(WEB)/package-lock.json
	cd $(WEB) && $(NPM) ci --ignore-scripts --no-audit --no-fund

$(BUILD)/wasm/%.o: %.c | $(GENERATED)
	@mkdir -p $(@D)
	$(WASM_COMPILE) -c -o $@ $<

$(BUILD)/wasm/gen/%.o: $(BUILD)/gen/%.c | $(GENERATED)
	@mkdir -p $(@D)
	$(WASM_COMPILE) -c -o $@ $<

# The stack is as large as a command's, and lies first, so that an overflow traps and spoils nothing.
$(BUILD)/wasm/macro1.wasm: $(WASM_OBJECTS)
	$(WASM_CC) $(WASM_FLAGS) -mexec-model=reactor -o $@ $^ \
		-Wl,--export-dynamic,--strip-all,--stack-first,-z,stack-size=8388608

# A player that has once been built is kept in step with the programs.
HAS_PLAYER := $(wildcard $(SHIPPED_PLAYER) $(PLAYER))
all: $(if $(HAS_PLAYER),$(PLAYER))

ifneq ($(wildcard $(SHIPPED_PLAYER)),)

$(PLAYER): $(wildcard $(SHIPPED_PLAYER)/*)
	@mkdir -p $(@D)
	cp $^ $(@D)

else

$(PLAYER): $(BUILD)/wasm/macro1.wasm $(WEB_PACKAGES) COPYING $(WEB)/page.html \
		$(wildcard $(WEB)/build/* $(WEB)/style/* $(WEB)/src/*.ts $(WEB)/src/*/*.ts) \
		$(wildcard examples/*.mac examples/*/*.mac)
	@mkdir -p $(@D)
	$(NODE) $(WEB)/build/page.js $< $(WASI_NOTICE) $(VERSION) $@

endif

-include $(wildcard $(WASM_OBJECTS:.o=.d))
