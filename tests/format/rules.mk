# make pin   takes today's results as right, after a change that is meant to move them

.PHONY: pin
pin: $(PROGRAM)
	@mkdir -p $(BUILD)/pin
	@cd $(BUILD)/pin && sh '$(CURDIR)/tests/format/results.sh' '$(abspath $(PROGRAM))' >hash
	@cp $(BUILD)/pin/hash tests/format/results.sha256
