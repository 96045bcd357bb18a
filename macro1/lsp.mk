# macro1-lsp is built where jansson is found, and is the only program that links it.
#
# make extension       packs the extension for VS Code, as $(BUILD)/macro1.vsix
# make lint-extension  tsc and eslint
# make check-editor    the server in headless Neovim, which NVIM_PROGRAM may name, and in a long
#                      session; `make deps check-editor` installs what that needs

$(call objects,$(wildcard macro1/macro1-lsp.c macro1/macro1-lsp/*.c)): M1_CPPFLAGS += $(JSON_CPPFLAGS)
$(BUILD)/bin/macro1-lsp$(EXE): PROGRAM_LIBS += $(JSON_LIBS)
$(BUILD)/tests/uri$(EXE): $(call objects,macro1/macro1-lsp/uri.c)
$(BUILD)/tests/uri$(EXE): PROGRAM_LIBS += $(BUILD)/libmacro1.a

VSCODE = macro1/vscode
EXTENSION = $(BUILD)/macro1.vsix
VSCODE_PACKAGES = $(VSCODE)/node_modules/.package-lock.json

.PHONY: extension lint-extension check-editor

extension: $(EXTENSION)

lint-extension: $(VSCODE_PACKAGES)
	cd $(VSCODE) && $(NPM) run --silent lint

check-editor: all $(BUILD)/bin/macro1-lsp$(EXE) $(BUILD)/bench/typist $(EXTENSION)
	@BUILD=$(BUILD) sh tests/run tests/editor/editor.sh

$(VSCODE_PACKAGES): $(VSCODE)/package-lock.json
	cd $(VSCODE) && $(NPM) ci --ignore-scripts --no-audit --no-fund

$(EXTENSION): $(VSCODE_PACKAGES) $(wildcard $(VSCODE)/*.*) COPYING
	@mkdir -p $(@D)
	cd $(VSCODE) && NPM=$(call quote,$(NPM)) sh pack.sh $(call quote,$(abspath $@)) $(VERSION)
