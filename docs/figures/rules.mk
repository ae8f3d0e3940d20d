# make guide   runs the commands of docs/tournament.md as printed, in about 5 minutes of one core, and
#              keeps the figures that the page shows.

GUIDE := $(BUILD)/guide
guide_blocks = sed -n '/^```$1$$/,/^```$$/{/^```/!p;}' docs/tournament.md

.PHONY: guide
guide: $(PROGRAM)
	rm -rf $(GUIDE) && mkdir -p $(GUIDE)
	$(call guide_blocks,ini) >$(GUIDE)/mine.ini
	$(call guide_blocks,sh) >$(GUIDE)/guide.sh
	cd $(GUIDE) && PATH="$(abspath $(BUILD)):$$PATH" sh -ev guide.sh >log 2>&1 || { tail log; exit 1; }
	cp $(GUIDE)/report/fill.svg $(GUIDE)/flight.svg docs/figures
