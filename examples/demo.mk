# make demo  assembles the Minskytron and draws it, all in $(BUILD)/demo

DEMO = $(BUILD)/demo/minskytron

.PHONY: demo

demo: $(BUILD)/bin/macro1 $(BUILD)/bin/macro1-sim
	@mkdir -p $(BUILD)/demo
	$(BUILD)/bin/macro1 examples/minskytron.mac -o $(DEMO).rim --listing=$(DEMO).lst
	@echo "The paper tape is $(DEMO).rim and the listing is $(DEMO).lst"
	$(BUILD)/bin/macro1-sim $(DEMO).rim --for 5s --png $(DEMO).png
	@echo "The picture of its screen is $(DEMO).png"
