# make bench                    runs every tests/bench/bench_NAME.c, one after the other
# make bench BENCH=bodies       runs one
# make bench ROWS='dam honey'   runs those rows of bench_commands.c

BENCH ?= $(if $(ROWS),commands,$(patsubst tests/bench/bench_%.c,%,$(sort $(wildcard tests/bench/bench_*.c))))
BENCH_PROGRAMS := $(BENCH:%=$(BUILD)/tests/bench/bench_%)
BENCH_FOLDER := $(abspath $(BUILD)/bench)

# The baseline is release 2.0.0, built from the project's history with the same compiler and flags.
BASELINE_COMMIT := d656308
BASELINE ?= $(BENCH_FOLDER)/baseline/build/bottleflip

.PHONY: bench
bench: $(BENCH_PROGRAMS) $(PROGRAM) $(if $(filter commands,$(BENCH)),$(BASELINE))
	@mkdir -p $(BENCH_FOLDER)
	@for program in $(BENCH_PROGRAMS); do \
	    BOTTLEFLIP=$(abspath $(PROGRAM)) BASELINE=$(abspath $(BASELINE)) \
	    BENCH_FOLDER=$(BENCH_FOLDER) $$program $(ROWS) && echo || exit 1; \
	done

$(BENCH_FOLDER)/baseline/build/bottleflip:
	@if git cat-file -e $(BASELINE_COMMIT) 2>/dev/null; then \
	    echo "building the baseline" >&2 && mkdir -p $(BENCH_FOLDER)/baseline && \
	    git archive $(BASELINE_COMMIT) | tar -x -C $(BENCH_FOLDER)/baseline && \
	    $(MAKE) -s -C $(BENCH_FOLDER)/baseline BUILD=build all; \
	else \
	    echo "no baseline: this copy lacks the project's history" >&2; \
	fi

$(BUILD)/tests/bench/%.o: DEFINES += -D_DARWIN_C_SOURCE -D_DEFAULT_SOURCE
$(BUILD)/tests/bench/%.tidy: DEFINES += -D_DARWIN_C_SOURCE -D_DEFAULT_SOURCE
$(BENCH_PROGRAMS): %: %.o $(BUILD)/tests/bench/usage.o $(TEST_SUPPORT) $(ARCHIVE)
	$(LINK) $^ $(TEST_LIBS) $(LIBS) -o $@
