# Only the AVX2 kernels are compiled for AVX2; the program asks the processor before it calls them.
WATER_TARGET := $(shell $(CC) -dumpmachine 2>/dev/null)
ifneq ($(filter x86_64% amd64%,$(WATER_TARGET)),)
%/path_avx2.o %/path_avx2.tidy: FILE_CFLAGS += -mavx2
%/path_avx2.tidy: TIDY_FLAGS += -mavx2
endif

# On Windows gcc does not align the stack for AVX registers (gcc bug 54412).
ifeq ($(WATER_TARGET),x86_64-w64-mingw32)
%/path_avx2.o: FILE_CFLAGS += -Wa,-muse-unaligned-vector-move
endif

# With sanitizers, gcc takes many minutes to optimise the plain kernels' inlined loops.
ifneq ($(findstring -fsanitize,$(CFLAGS)),)
%/path_plain.o: FILE_CFLAGS += -O0
endif

# Sanitizers slow the kernels fivefold. SPARE_AVX2=yes leaves out the path that most tests run on;
# tests/water still runs the same source, sanitized, on the others.
ifneq ($(SPARE_AVX2),)
%/path_avx2.o: FILE_CFLAGS += -fno-sanitize=all
endif
