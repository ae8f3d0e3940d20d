# make bench                runs every tests/bench/bench_NAME.c, one after the other
# make bench BENCH=water    runs one

BENCH ?= $(patsubst tests/bench/bench_%.c,%,$(sort $(wildcard tests/bench/bench_*.c)))
BENCH_PROGRAMS := $(BENCH:%=$(BUILD)/tests/bench/bench_%)

.PHONY: bench
bench: $(BENCH_PROGRAMS) $(PROGRAM)
	@for program in $(BENCH_PROGRAMS); do \
	    BOTTLEFLIP=$(abspath $(PROGRAM)) $$program && echo || exit 1; \
	done

$(BUILD)/tests/bench/usage.o: DEFINES += -D_DARWIN_C_SOURCE
$(BENCH_PROGRAMS): %: %.o $(BUILD)/tests/bench/usage.o $(TEST_SUPPORT) $(ARCHIVE)
	$(LINK) $^ $(TEST_LIBS) $(LIBS) -o $@
