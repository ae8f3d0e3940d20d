# make docs   rewrites the generated regions of the manuals from the program's tables

REFERENCE := $(BUILD)/docs/reference/generate
REFERENCE_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(wildcard docs/reference/*.c))

.PHONY: docs
docs: $(REFERENCE)
	@for page in man/*; do \
	    $(REFERENCE) $$page >$(BUILD)/page || exit 1; \
	    cmp -s $(BUILD)/page $$page || { cp $(BUILD)/page $$page && echo "rewrote $$page"; }; \
	done

$(REFERENCE): $(REFERENCE_OBJECTS) $(ARCHIVE)
	$(LINK) $^ $(LIBS) -o $@

run/tests/cli/test_manual: $(REFERENCE)

-include $(REFERENCE_OBJECTS:.o=.d)
