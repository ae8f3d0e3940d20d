# make format2-hashes   runs the fixtures of format 2, and takes their results as right

.PHONY: format2-hashes
format2-hashes: $(PROGRAM)
	@rm -rf $(BUILD)/format2 && mkdir $(BUILD)/format2
	@cd $(BUILD)/format2 && fixtures='$(CURDIR)/tests/format2' && \
	    { sh "$$fixtures/rerun.sh" '$(abspath $(PROGRAM))' || true; } && \
	    LC_ALL=C ls *.csv | xargs sha256sum >"$$fixtures/SHA256SUMS" && \
	    sh "$$fixtures/rerun.sh" '$(abspath $(PROGRAM))' && echo 'tests/format2/SHA256SUMS is renewed'
