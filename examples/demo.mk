# make demo  assembles the duel and lets it play itself, all in $(BUILD)/demo

DEMO = $(BUILD)/demo/duel

.PHONY: demo

demo: $(BUILD)/bin/macro1 $(BUILD)/bin/macro1-sim $(SHARED)
	@mkdir -p $(BUILD)/demo
	$(BUILD)/bin/macro1 examples/duel/duel.mac -o $(DEMO).rim --listing=$(DEMO).lst
	@echo "The paper tape is $(DEMO).rim and the listing is $(DEMO).lst"
	$(BUILD)/bin/macro1-sim $(DEMO).rim --for 20s --gif $(DEMO).gif --png $(DEMO).png --wav $(DEMO).wav
	@echo "Watch it play in $(DEMO).gif; its last picture is $(DEMO).png and its sound $(DEMO).wav"
