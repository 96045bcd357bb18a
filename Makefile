# GNU Make 3.81 or later. All that is made goes to $(BUILD), with the programs in $(BUILD)/bin.
# The .mk files beside the code hold the rules for testing, measuring and installing.
#
# make          the programs
# make deps     installs what is missing to build and test them; other goals may follow it
# make clean    removes $(BUILD)
#
# V=1 shows the commands. JOBS=N or -j N sets how many run at once; by default it is one a core.
# STATIC= links with the shared C library; LTO= optimizes each file alone;
# PICTURES= leaves out libpng and cgif.

VERSION = 1.1.0
BUILD ?= build
CFLAGS ?= -O2 -g
WARNINGS = -Wall -Wextra -Wshadow -Wconversion $(WERROR)
FLEX ?= flex
# The bison of macOS is too old, and Homebrew keeps its own off the PATH.
BISON ?= $(firstword $(wildcard /opt/homebrew/opt/bison/bin/bison /usr/local/opt/bison/bin/bison) bison)
PKG_CONFIG ?= pkg-config
PICTURES ?= libpng cgif

.PHONY: all deps clean always
.SECONDARY:
.SECONDEXPANSION:
.DELETE_ON_ERROR:
.SUFFIXES:

all:

deps:
	@BISON="$(BISON)" sh macro1/make/deps.sh $(MAKECMDGOALS)

clean:
	rm -rf $(BUILD)

EARLY_GOALS = $(filter deps clean,$(MAKECMDGOALS))
ifneq ($(EARLY_GOALS)$(filter 0,$(MAKELEVEL)),)

# The make that the user starts only hands the goals, in order, to makes of their own. That lets it
# give them -j, and lets them see what deps and clean have changed.
JOBS ?= $(shell getconf _NPROCESSORS_ONLN 2>/dev/null || echo 1)
LATER_GOALS = $(filter-out deps clean,$(or $(MAKECMDGOALS),all))
LATER_FLAGS = --no-print-directory $(if $(filter -j% --jobserver%,$(MAKEFLAGS)),,-j $(JOBS)) \
	$(if $(EARLY_GOALS),REPROBE=always)
.PHONY: later $(LATER_GOALS)
$(LATER_GOALS): later
	@:
later: $(EARLY_GOALS)
	@for goal in $(LATER_GOALS); do $(MAKE) $(LATER_FLAGS) $$goal || exit; done

else

ifneq ($(V),1)
.SILENT:
endif
# Tells of progress, unless make was given -s. Make 3.81 would later take .SILENT for that option.
IS_SILENT := $(findstring s,$(filter-out --%,$(MFLAGS)))
tell = $(if $(IS_SILENT),:,echo $(1))

# Sets the flags for the libraries that were found, LEFT_OUT, STATIC, and SYSTEM and EXE for Windows.
# Loading a shared C library is a good part of a short run, so programs that need no other
# are linked statically where that works.
PROBED = $(BUILD)/probed.mk
SYSTEM = posix
EXE =
-include $(PROBED)

M1_CPPFLAGS = -std=c11 -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE -D_DARWIN_C_SOURCE \
	-D_FILE_OFFSET_BITS=64 -DM1_VERSION='"$(VERSION)"' -Ilib -Imacro1 -I$(BUILD)/gen $(PICTURE_CPPFLAGS)
COMPILE = $(CC) $(M1_CPPFLAGS) $(CPPFLAGS) $(WARNINGS) $(CFLAGS) -MMD -MP
LINK = $(CC) $(CFLAGS) $(LDFLAGS)

# macro1/NAME.c is a program if NAME begins with macro1; macro1/NAME/ holds the rest of it, if any.
MAINS = $(wildcard macro1/macro1*.c)
PROGRAM_NAMES = $(filter-out $(LEFT_OUT),$(MAINS:macro1/%.c=%))
PROGRAMS = $(PROGRAM_NAMES:%=$(BUILD)/bin/%$(EXE))
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))
GRAMMARS = $(wildcard lib/*/*.l lib/*/*.y)
GENERATED = $(patsubst %,$(BUILD)/gen/%.c,$(notdir $(basename $(GRAMMARS))))
LIB_OBJECTS = $(call objects,$(wildcard lib/*/*.c)) $(GENERATED:$(BUILD)/gen/%.c=$(BUILD)/obj/gen/%.o)
CLI_OBJECTS = $(call objects,$(filter-out $(MAINS) macro1/system_%,$(wildcard macro1/*.c)) \
	macro1/system_$(SYSTEM).c)
LIBRARIES = $(BUILD)/libcli.a $(BUILD)/libmacro1.a

# The assembler's inner loops run through many small files. Where the compiler can optimize across
# files, these are linked into one object first, so that it does that work once for all programs.
ifneq ($(LTO),)
ENGINE := $(filter $(foreach part,syntax/% asm/% macro1963/% lint/%,$(BUILD)/obj/lib/$(part)) \
	$(BUILD)/obj/gen/scan.o $(BUILD)/obj/gen/parse.o,$(LIB_OBJECTS))
LIB_OBJECTS := $(filter-out $(ENGINE),$(LIB_OBJECTS)) $(BUILD)/obj/engine.o
$(ENGINE): COMPILE += -flto
$(BUILD)/obj/engine.o: $(ENGINE)
	$(CC) $(CFLAGS) $(LTO) -o $@ $^
endif

all: $(PROGRAMS)

$(BUILD)/bin/%$(EXE): $(BUILD)/obj/macro1/%.o $$(call objects,$$(wildcard macro1/$$*/*.c)) $(LIBRARIES)
	@mkdir -p $(@D)
	$(LINK) $(if $(PROGRAM_LIBS),,$(STATIC)) -o $@ $^ $(PROGRAM_LIBS) $(LDLIBS)
	@$(call tell,Built $@)

$(BUILD)/libmacro1.a: $(LIB_OBJECTS)
$(BUILD)/libcli.a: $(CLI_OBJECTS)
$(LIBRARIES):
	@rm -f $@
	$(AR) rcs $@ $^

$(BUILD)/obj/%.o: %.c $(PROBED)
	@mkdir -p $(@D)
	$(COMPILE) -c -o $@ $<

# These include the header that bison makes.
$(call objects,$(wildcard lib/formula/*.c)): | $(GENERATED)

$(BUILD)/obj/gen/%.o: $(BUILD)/gen/%.c $(PROBED) | $(GENERATED)
	@mkdir -p $(@D)
	$(COMPILE) -c -o $@ $<

# An archive from `make dist` brings what flex and bison made, beside a copy of what they read. It
# serves until that is edited.
SHIPPED = lib/syntax/generated
generate = $(if $(shell cmp -s $< $(SHIPPED)/$(<F) && echo same),cp $(SHIPPED)/$*.[ch] $(@D),$(1))

vpath %.l $(dir $(GRAMMARS))
vpath %.y $(dir $(GRAMMARS))

$(BUILD)/gen/%.c: %.l
	@mkdir -p $(@D)
	$(call generate,$(FLEX) -o $@ $<)

$(BUILD)/gen/%.c: %.y
	@mkdir -p $(@D)
	$(call generate,$(BISON) -Wall -Werror -d -o $@ $<)

quote = '$(subst ','\'',$(1))'
PROBE_SETTINGS = VERSION CC CPPFLAGS CFLAGS LDFLAGS PKG_CONFIG PICTURES

# `make install` alone installs what was built, though it is given other flags than the build was.
REPROBE = $(if $(filter-out install uninstall,$(or $(MAKECMDGOALS),all)),always)

$(PROBED): $(REPROBE)
	@test -f $@ || $(call tell,"Compiling in $(BUILD); V=1 would show the commands.")
	@$(foreach name,$(PROBE_SETTINGS),$(name)=$(call quote,$($(name)))) sh macro1/make/probe.sh $@

include $(wildcard lib/*/*.mk macro1/*.mk macro1/make/*.mk examples/*.mk tests/*.mk tests/*/*.mk)
-include $(wildcard $(BUILD)/obj/*/*.d $(BUILD)/obj/*/*/*.d $(BUILD)/obj/*/*/*/*.d)

endif
