# GNU Make 3.81 or later. All that is made goes to $(BUILD), with the programs in $(BUILD)/bin.
# The .mk files beside the code hold the rules for testing, measuring and installing.

VERSION = 1.0.0
BUILD ?= build
CFLAGS ?= -O2 -g
WARNINGS = -Wall -Wextra -Wshadow -Wconversion $(WERROR)
FLEX ?= flex
BISON ?= bison
PKG_CONFIG ?= pkg-config
PICTURES ?= libpng cgif

M1_CPPFLAGS = -std=c11 -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE -D_DARWIN_C_SOURCE \
	-D_FILE_OFFSET_BITS=64 -DM1_VERSION='"$(VERSION)"' -Ilib -Imacro1 -I$(BUILD)/gen $(PICTURE_CPPFLAGS)
COMPILE = $(CC) $(M1_CPPFLAGS) $(CPPFLAGS) $(WARNINGS) $(CFLAGS) -MMD -MP
LINK = $(CC) $(CFLAGS) $(LDFLAGS)

# macro1/NAME.c is a program if NAME begins with macro1; macro1/NAME/ holds the rest of it, if any.
MAINS = $(wildcard macro1/macro1*.c)
PROGRAMS = $(MAINS:macro1/%.c=$(BUILD)/bin/%)
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))
GENERATED = $(patsubst lib/syntax/%.l,$(BUILD)/gen/%.c,$(wildcard lib/syntax/*.l)) \
	$(patsubst lib/syntax/%.y,$(BUILD)/gen/%.c,$(wildcard lib/syntax/*.y))
LIB_OBJECTS = $(call objects,$(wildcard lib/*/*.c)) $(GENERATED:$(BUILD)/gen/%.c=$(BUILD)/obj/gen/%.o)
CLI_OBJECTS = $(call objects,$(filter-out $(MAINS),$(wildcard macro1/*.c)))
LIBRARIES = $(BUILD)/libcli.a $(BUILD)/libmacro1.a
PROBED = $(BUILD)/probed.mk
quote = '$(subst ','\'',$(1))'

.PHONY: all clean always
.SECONDARY:
.SECONDEXPANSION:
.DELETE_ON_ERROR:
.SUFFIXES:

all: $(PROGRAMS)

$(BUILD)/bin/%: $(BUILD)/obj/macro1/%.o $$(call objects,$$(wildcard macro1/$$*/*.c)) $(LIBRARIES)
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ $(PROGRAM_LIBS) $(LDLIBS)

$(BUILD)/libmacro1.a: $(LIB_OBJECTS)
$(BUILD)/libcli.a: $(CLI_OBJECTS)
$(LIBRARIES):
	@rm -f $@
	$(AR) rcs $@ $^

$(BUILD)/obj/%.o: %.c $(PROBED)
	@mkdir -p $(@D)
	$(COMPILE) -c -o $@ $<

$(BUILD)/obj/gen/%.o: $(BUILD)/gen/%.c $(PROBED) | $(GENERATED)
	@mkdir -p $(@D)
	$(COMPILE) -c -o $@ $<

$(BUILD)/gen/%.c: lib/syntax/%.l
	@mkdir -p $(@D)
	$(FLEX) -o $@ $<

$(BUILD)/gen/%.c: lib/syntax/%.y
	@mkdir -p $(@D)
	$(BISON) -Wall -Werror -d -o $@ $<

$(PROBED): always
	@$(foreach name,CC AR CPPFLAGS CFLAGS LDFLAGS PKG_CONFIG PICTURES,$(name)=$(call quote,$($(name)))) \
		sh macro1/make/probe.sh $@

clean:
	rm -rf $(BUILD)

-include $(PROBED)
include $(wildcard lib/*/*.mk macro1/*.mk examples/*.mk tests/*.mk tests/*/*.mk)
-include $(wildcard $(BUILD)/obj/*/*.d $(BUILD)/obj/*/*/*.d $(BUILD)/obj/*/*/*/*.d)
