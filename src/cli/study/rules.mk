$(BUILD)/generated/study_page.inc: src/scenario/embed.sh src/cli/study/page.html
	@mkdir -p $(@D)
	@sh $^ >$@

$(BUILD)/src/cli/study/page.o: $(BUILD)/generated/study_page.inc
