# Only the water's hottest loops are compiled for AVX2, beside a version without it. The program asks
# the processor before it calls them, and both give the same bits.
WATER_TARGET := $(shell $(CC) -dumpmachine 2>/dev/null)
ifneq ($(filter x86_64% amd64%,$(WATER_TARGET)),)
%_avx2.o: FILE_CFLAGS += -mavx2

# These files are compiled twice: see float8.h.
AVX2_TWINS := $(patsubst %,$(BUILD)/src/physics/water/%_avx2.o, \
    step transfer surface faces pressure poisson viscosity)
OBJECTS += $(AVX2_TWINS)
DEFINES += -DHAVE_AVX2_TWINS
$(ARCHIVE): $(AVX2_TWINS)
$(AVX2_TWINS): ALL_CFLAGS += $(if $(filter posix,$(PLATFORM)),-fPIC -fvisibility=hidden)
$(AVX2_TWINS): $(BUILD)/%_avx2.o: %.c
	@mkdir -p $(@D)
	$(CC) $(DEFINES) $(ALL_CFLAGS) -DIS_AVX2_TWIN -MMD -MP -c $< -o $@
endif

# Wide vectors pass only between inlined functions, so how a call would pass them does not matter.
$(BUILD)/src/physics/water/%: WARNINGS += -Wno-psabi
$(BUILD)/tests/water/test_grid.%: WARNINGS += -Wno-psabi
$(BUILD)/src/physics/water/%: TIDY_FLAGS += -Wno-psabi
$(BUILD)/tests/water/test_grid.%: TIDY_FLAGS += -Wno-psabi

# On Windows gcc does not align the stack for AVX registers (gcc bug 54412).
ifeq ($(WATER_TARGET),x86_64-w64-mingw32)
%_avx2.o: FILE_CFLAGS += -Wa,-muse-unaligned-vector-move
endif

# Sanitizers slow these loops fivefold. SPARE_AVX2=yes leaves out the path that most tests run on;
# tests/water still runs the same source, sanitized, on the other.
ifneq ($(SPARE_AVX2),)
%_avx2.o: FILE_CFLAGS += -fno-sanitize=all
endif
