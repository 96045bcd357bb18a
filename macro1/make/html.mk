# make html  the manual as web pages, in $(BUILD)/html; `make deps html` installs mandoc

MANUAL = $(foreach section,1 5 7,$(wildcard man/macro1.$(section)) $(sort $(wildcard man/macro1-*.$(section))))
HTML = $(BUILD)/html
# Only our own pages are there to link to.
render = mandoc -T html -O 'man=%N.%S.html,style=manual.css' -I os='macro1 $(VERSION)' $(1) >$@.raw && \
	sed '/href="macro1/!s/\(<a class="Xr"\) href="[^"]*"/\1/' $@.raw >$@ && rm $@.raw

.PHONY: html

html: $(MANUAL:man/%=$(HTML)/%.html) $(HTML)/index.html
	echo "The manual is $(HTML)/index.html"

$(HTML)/%.html: man/% $(HTML)/manual.css
	$(call render,$<)

$(HTML)/index.html: $(BUILD)/index.7 $(HTML)/manual.css
	$(call render,$<)

$(BUILD)/index.7: macro1/make/index.awk $(MANUAL)
	mkdir -p $(@D)
	awk -f $^ >$@

$(HTML)/manual.css: macro1/make/manual.css
	mkdir -p $(@D)
	cp $< $@
