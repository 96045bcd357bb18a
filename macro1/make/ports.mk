# Programs for other systems, made on Debian. `make deps GOAL` installs the tools for each goal.
#
# make windows, make arm64              the programs, in $(BUILD)/windows and $(BUILD)/arm64
# make check-windows, make check-arm64  compares them with this system's, under Wine or qemu-user
# make zip                              the programs for Windows, the library, player and manual

PORTS = windows arm64
TRIPLE_windows = x86_64-w64-mingw32
TRIPLE_arm64 = aarch64-linux-gnu
LIBRARY_SOURCES = $(BUILD)/library-sources

.PHONY: $(PORTS) $(PORTS:%=check-%) zip

ifeq ($(SYSTEM),windows)
# The stack is as large as on other systems, and a program needs no DLL but those of Windows.
LINK += -static -Wl,--stack,8388608
WINDRES ?= $(firstword $(shell command -v $$($(CC) -dumpmachine)-windres) windres)

$(BUILD)/obj/resources.o: macro1/make/windows.manifest
	@mkdir -p $(@D)
	echo '1 24 "$<"' | $(WINDRES) -O coff -o $@
$(PROGRAMS): $(BUILD)/obj/resources.o
endif

$(LIBRARY_SOURCES)/done:
	sh macro1/make/libraries.sh sources $(@D)

$(PORTS:%=$(BUILD)/%/libraries/done): $(BUILD)/%/libraries/done: $(LIBRARY_SOURCES)/done macro1/make/libraries.sh
	CC=$(TRIPLE_$*)-gcc AR=$(TRIPLE_$*)-ar sh macro1/make/libraries.sh build $(<D) $(@D)

# Each port is an ordinary build, with another compiler and only its own libraries.
make_port = PKG_CONFIG_PATH= PKG_CONFIG_LIBDIR=$(abspath $(BUILD)/$(1)/libraries) \
	$(MAKE) BUILD=$(BUILD)/$(1) CC=$(TRIPLE_$(1))-gcc AR=$(TRIPLE_$(1))-ar

$(PORTS): %: $(BUILD)/%/libraries/done
	+$(call make_port,$*) all

check-arm64: all arm64
	+$(call make_port,arm64) port-tools
	BUILD=$(BUILD) sh tests/ports/run arm64

check-windows: all zip
	+$(call make_port,windows) port-tools
	BUILD=$(BUILD) sh tests/ports/run windows

.PHONY: port-tools
port-tools: $(BUILD)/tools/cases$(EXE)

ZIPPED = $(BUILD)/zip/$(RELEASE)

zip: windows player html $(SHARED)
	rm -rf $(BUILD)/zip $(BUILD)/$(RELEASE)-windows.zip
	mkdir -p $(ZIPPED)/bin $(ZIPPED)/share/macro1
	cp $(BUILD)/windows/bin/*.exe $(ZIPPED)/bin
	$(TRIPLE_windows)-strip $(ZIPPED)/bin/*.exe
	cp $(SHARED) $(PLAYER_FILES) $(ZIPPED)/share/macro1
	cp -R $(HTML) $(ZIPPED)/manual
	tar -cf - $(EXAMPLES) | tar -xf - -C $(ZIPPED)
	for file in $(DOCUMENTS); do cp $$file $(ZIPPED)/$$file.txt; done
	cat /usr/share/doc/mingw-w64-common/copyright $(BUILD)/windows/libraries/notices.txt >$(ZIPPED)/NOTICES.txt
	cd $(BUILD)/zip && zip -qrX ../$(RELEASE)-windows.zip $(RELEASE)
	echo "The archive is $(BUILD)/$(RELEASE)-windows.zip"
