# These files are compiled a second time for AVX2. The program asks the processor before it calls
# them, and both twins give the same bits.
ifneq ($(filter x86_64% amd64%,$(shell $(CC) -dumpmachine 2>/dev/null)),)
AVX2_TWINS := $(patsubst %,$(BUILD)/src/physics/water/grid/%_avx2.o,to_grid surface faces poisson to_markers)
OBJECTS += $(AVX2_TWINS)
DEFINES += -DHAVE_AVX2_TWINS
$(ARCHIVE): $(AVX2_TWINS)
$(AVX2_TWINS): $(BUILD)/%_avx2.o: %.c
	@mkdir -p $(@D)
	$(CC) $(DEFINES) $(ALL_CFLAGS) -mavx2 -DIS_AVX2_TWIN -MMD -MP -c $< -o $@
endif

# Wide vectors pass only between inlined functions, so how a call would pass them does not matter.
$(BUILD)/src/physics/water/grid/%: WARNINGS += -Wno-psabi
