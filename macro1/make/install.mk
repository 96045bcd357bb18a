# make install, make uninstall  under PREFIX, and below DESTDIR if that is given
# make dist                     an archive of the files in git, which needs no flex or bison, and
#                               has the player ready-built
# make deb                      a Debian package

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
MANDIR ?= $(PREFIX)/share/man
DOCDIR ?= $(PREFIX)/share/doc/macro1
COMPLETIONDIR ?= $(PREFIX)/share/bash-completion/completions
INSTALL ?= install
# The programs look for the library beside their own folder, wherever that is.
SHAREDIR = $(BINDIR)/../share/macro1

DOCUMENTS = $(wildcard README COPYING)
# Not the library, nor the tapes, listings and pictures that trying the examples leaves there.
EXAMPLES = $(sort $(shell find examples -path examples/lib -prune -o \
	'(' -name '*.mac' -o -name '*.script' -o -name '*.yml' -o -name README ')' -print))
EXAMPLE_FOLDERS = $(sort $(dir $(EXAMPLES)))
examples_in = $(foreach file,$(EXAMPLES),$(if $(filter $(1),$(dir $(file))),$(file)))
SHARED = $(patsubst examples/lib/%,$(BUILD)/share/macro1/%,$(wildcard examples/lib/*.mac))
RELEASE = macro1-$(VERSION)

# Calls $(1) with each folder and the files that belong in it, so that the two goals agree. $(2) is
# the player, which is installed only if it has been built.
define for_each_folder
$(call $(1),$(BINDIR),$(PROGRAMS),755)
$(call $(1),$(MANDIR)/man1,$(wildcard man/*.1),644)
$(call $(1),$(MANDIR)/man5,$(wildcard man/*.5),644)
$(call $(1),$(MANDIR)/man7,$(wildcard man/*.7),644)
$(call $(1),$(SHAREDIR),$(SHARED) $(2),644)
$(call $(1),$(DOCDIR),$(DOCUMENTS),644)
$(foreach folder,$(EXAMPLE_FOLDERS),$(call $(1),$(DOCDIR)/$(folder),$(call examples_in,$(folder)),644)
)
$(call $(1),$(COMPLETIONDIR),$(PROGRAM_NAMES:%=$(BUILD)/completions/%),644)
endef
staged = $(call quote,$(DESTDIR)$(1))
install_files = $(if $(strip $(2)),(umask 022 && mkdir -p $(staged)) && $(INSTALL) -m $(3) $(2) $(staged))
remove_files = rm -f $(foreach file,$(notdir $(filter-out %/bin/macro1 man/macro1.1,$(2))),$(staged)/$(file))
# These two names may belong to the older assembler.
mind_other_macro1 = for file in $(call staged,$(BINDIR)/macro1) $(call staged,$(MANDIR)/man1/macro1.1); \
	do sh macro1/make/aside.sh $@ "$$file" || exit; done

.PHONY: install uninstall dist deb

all: $(SHARED)

$(BUILD)/share/macro1/%.mac: examples/lib/%.mac
	@mkdir -p $(@D)
	@cp $< $@

# Bash looks for a program's completions under that program's name.
$(BUILD)/completions/%: macro1/make/completion.bash
	@mkdir -p $(@D)
	@sed 's/PROGRAM_NAME/$*/' $< >$@

install: all $(PROGRAM_NAMES:%=$(BUILD)/completions/%)
	@$(mind_other_macro1)
	$(call for_each_folder,install_files,$(if $(HAS_PLAYER),$(PLAYER_FILES)))

uninstall:
	$(call for_each_folder,remove_files,$(PLAYER_FILES))
	@$(mind_other_macro1)
	@find $(call staged,$(SHAREDIR)) $(call staged,$(DOCDIR)) -depth -type d -exec rmdir {} \; 2>/dev/null || :

dist: $(GENERATED) player
	@test -e .git || { echo "make dist needs a git checkout, to tell which files belong." >&2; exit 2; }
	rm -rf $(BUILD)/$(RELEASE)
	mkdir -p $(BUILD)/$(RELEASE)/$(SHIPPED) $(BUILD)/$(RELEASE)/$(SHIPPED_PLAYER)
	git ls-files >$(BUILD)/$(RELEASE).files
	tar -cf - -T $(BUILD)/$(RELEASE).files | tar -xf - -C $(BUILD)/$(RELEASE)
	cp $(GRAMMARS) $(GENERATED:.c=.[ch]) $(BUILD)/$(RELEASE)/$(SHIPPED)
	cp $(PLAYER_FILES) $(BUILD)/$(RELEASE)/$(SHIPPED_PLAYER)
	tar -czf $(BUILD)/$(RELEASE).tar.gz -C $(BUILD) $(RELEASE)
	rm -rf $(BUILD)/$(RELEASE) $(BUILD)/$(RELEASE).files
	@echo "The archive is $(BUILD)/$(RELEASE).tar.gz"

# A package shares the system's C library, so that it gets that library's security updates, and has
# the checks that Debian compiles into all its programs.
PACKAGE_SETTINGS = BUILD=$(BUILD)/deb STATIC= CPPFLAGS=-D_FORTIFY_SOURCE=2 \
	CFLAGS='-O2 -fstack-protector-strong' LDFLAGS=-Wl,-z,relro,-z,now

deb:
	rm -rf $(BUILD)/deb/debian
	$(MAKE) all player $(PACKAGE_SETTINGS)
	$(MAKE) all install $(PACKAGE_SETTINGS) PREFIX=/usr DESTDIR=$(BUILD)/deb/debian/macro1
	@sh macro1/make/deb.sh $(BUILD)/deb $(VERSION)
