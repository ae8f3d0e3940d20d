# Each tests/fuzz/fuzz_NAME.c is a target for clang's libFuzzer, built with ASan and UBSan.
#   make fuzz                              runs each in turn, for 10 minutes
#   make fuzz FUZZ=table FUZZ_SECONDS=30   runs one, briefly
# It starts from the files in tests/fuzz/NAME/ and the words in tests/fuzz/NAME.dict, if there are
# any. What it learns, and any input that fails, stays in build/fuzz/; to try such an input again,
# run build/fuzz/tests/fuzz/fuzz_NAME FILE.

FUZZ_TARGETS := $(patsubst tests/fuzz/fuzz_%.c,%,$(sort $(wildcard tests/fuzz/fuzz_*.c)))
FUZZ ?= $(FUZZ_TARGETS)
FUZZ_SECONDS ?= 600
FUZZ_FLAGS ?= -max_len=4096 -timeout=60
# libFuzzer lengthens its inputs slowly, and this target is slow: it would never get past 3 keys.
FUZZ_FLAGS_keys := -len_control=0 -max_len=180
FUZZ_SEEDS_scenario := src/scenario/builtin

.PHONY: fuzz $(FUZZ_TARGETS:%=fuzz/%)
fuzz:
	@$(MAKE) --no-print-directory BUILD=$(BUILD)/fuzz CC=clang OPENMP= \
	    CFLAGS='$(SANITIZE) -g -O1 -fsanitize=fuzzer-no-link' $(FUZZ:%=fuzz/%)

$(FUZZ_TARGETS:%=fuzz/%): fuzz/%: $(BUILD)/tests/fuzz/fuzz_%
	@mkdir -p $(BUILD)/corpus/$*
	$< $(FUZZ_FLAGS) $(FUZZ_FLAGS_$*) -max_total_time=$(FUZZ_SECONDS) \
	    -artifact_prefix=$(BUILD)/$*- $(addprefix -dict=,$(wildcard tests/fuzz/$*.dict)) \
	    $(BUILD)/corpus/$* $(wildcard tests/fuzz/$*) $(FUZZ_SEEDS_$*)

$(FUZZ_TARGETS:%=$(BUILD)/tests/fuzz/fuzz_%): %: %.o $(TEST_SUPPORT) $(ARCHIVE)
	$(LINK) -fsanitize=fuzzer $^ $(TEST_LIBS) $(LIBS) -o $@
