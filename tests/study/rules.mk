# make check-study CASE=500ml        makes a whole study, and throws its best throw afresh
# make check-study-grid CASE=500ml   looks for a throw that is 5 points better than that one
# CASE is a bottle.preset, or ribbed. The first takes 5 minutes of one core, and the second 10 more.

CASE ?= 500ml

.PHONY: check-study check-study-grid
check-study check-study-grid: $(PROGRAM)
	@PATH="$(abspath $(BUILD)):$$PATH" sh tests/study/acceptance.sh $@ $(CASE) $(BUILD)/study
