# make check          the unit tests and the tests of the programs; ONLY=TEXT picks files by name
# make check-history  the checks on real programs, which PDP1_CORPUS must name the folder of
# make check-install  installs from the archive, the package and a clone, outside the checkout
# make check-workflow lints examples/workflow.yml, and runs its commands
# make coverage       how much of lib/ `make check` runs, by file; GCOV names gcov
# make lint           clang-format, clang-tidy and mandoc; FILES=... picks C files

UNIT_TESTS = $(patsubst tests/unit/%.c,$(BUILD)/tests/%,$(wildcard tests/unit/*.c))
UNIT_SUPPORT = $(call objects,$(wildcard tests/unit/support/*.c))
# Programs that only the tests run.
TEST_TOOLS = $(patsubst tests/tools/%.c,$(BUILD)/tools/%,$(wildcard tests/tools/*.c))
CHECK_CFLAGS = $(shell $(PKG_CONFIG) --cflags check)
CHECK_LIBS = $(shell $(PKG_CONFIG) --libs check)
FILES = $(shell find lib macro1 tests -name '*.[ch]' ! -path '$(SHIPPED)/*' | sort)
only = $(if $(ONLY),$(foreach test,$(1),$(if $(findstring $(ONLY),$(test)),$(test))),$(1))

.PHONY: check check-history check-install check-workflow coverage lint lint-format lint-code lint-manual format

$(BUILD)/obj/tests/unit/%.o: M1_CPPFLAGS += $(CHECK_CFLAGS)

$(BUILD)/tests/%: $(BUILD)/obj/tests/unit/%.o $(UNIT_SUPPORT) $(BUILD)/libmacro1.a
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ $(PROGRAM_LIBS) $(CHECK_LIBS) $(LDLIBS)

$(BUILD)/tools/%$(EXE): $(BUILD)/obj/tests/tools/%.o $$(call objects,$$(wildcard tests/tools/$$*/*.c)) $(LIBRARIES)
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ $(PROGRAM_LIBS) $(LDLIBS)

check: all $(TEST_TOOLS) $(call only,$(UNIT_TESTS))
	@BUILD=$(BUILD) sh tests/run $(call only,$(UNIT_TESTS) $(wildcard tests/cli/*.sh))

check-history: all $(TEST_TOOLS)
	@test -d "$$PDP1_CORPUS" || { \
		echo "Nothing was checked: set PDP1_CORPUS to a folder of the real programs." >&2; \
		echo "man/macro1-history.7 says where each one comes from." >&2; exit 2; }
	@BUILD=$(BUILD) sh tests/run $(call only,$(wildcard tests/history/*.sh))

check-install check-workflow: check-%:
	@mkdir -p $(BUILD)
	@BUILD=$(BUILD) sh tests/run tests/$*.sh

coverage:
	@test ! -d $(BUILD)/coverage || find $(BUILD)/coverage -name '*.gcda' -exec rm {} +
	@$(MAKE) --no-print-directory check BUILD=$(BUILD)/coverage CFLAGS='-O0 -g --coverage'
	@sh tests/coverage.sh $(BUILD)/coverage/obj

lint: lint-format lint-code lint-manual

lint-format:
	clang-format --dry-run -Werror $(FILES)

tidy = $(if $(1),printf '%s\n' $(1) | xargs -P 2 -I {} \
	clang-tidy --quiet {} -- $(M1_CPPFLAGS) $(2) $(WARNINGS) -fno-caret-diagnostics)

lint-code: $(GENERATED)
	$(call tidy,$(filter-out %_windows.c,$(filter %.c,$(FILES))),$(CHECK_CFLAGS))
	$(call tidy,$(filter %_windows.c,$(FILES)),--target=$(TRIPLE_windows) --sysroot=/usr/$(TRIPLE_windows))

# Whether the pages that one refers to are found depends on what is installed.
lint-manual:
	mandoc -T lint -W warning man/*.[157]
	! mandoc -T lint man/*.[157] 2>/dev/null | grep -v 'referenced manual not found'

format:
	clang-format -i $(FILES)
