# make guide   runs the commands of docs/tournament.md as printed, in about 4 minutes of one core, and
#              keeps the figures that the page shows. build/guide/log has the numbers that it quotes.

GUIDE := $(BUILD)/guide
guide_blocks = sed -n '/^```$1$$/,/^```$$/{/^```/!p;}' docs/tournament.md

.PHONY: guide
guide: $(PROGRAM)
	rm -rf $(GUIDE) && mkdir -p $(GUIDE)
	$(call guide_blocks,ini) >$(GUIDE)/mine.ini
	$(call guide_blocks,sh) >$(GUIDE)/guide.sh
	sed 's/base = flip/base = toss/' $(GUIDE)/mine.ini >$(GUIDE)/filmed.ini
	$(PROGRAM) movie $(GUIDE)/filmed.ini --bands 3cm,11cm -o $(GUIDE)/throw.mp4
	cd $(GUIDE) && PATH="$(abspath $(BUILD)):$$PATH" sh -ev guide.sh >log 2>&1 || { tail log; exit 1; }
	for name in $$(sed -n 's|^!.*(figures/\(.*\))$$|\1|p' docs/tournament.md); do \
	    cp $(GUIDE)/$$name docs/figures || exit 1; \
	done
