# make        builds build/bottleflip, and installs nothing
# make run    installs what is missing, builds, and throws a bottle
# make test   installs what is missing, builds, and runs the tests
# A folder with targets of its own keeps them in its rules.mk.

VERSION := 3.0.0
BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SECONDARY:

# src/platform holds one folder for each family of operating systems.
TARGET_SYSTEM := $(shell $(CC) -dumpmachine 2>/dev/null)
is_target = $(strip $(foreach name,$1,$(findstring $(name),$(TARGET_SYSTEM))))
PLATFORM ?= $(if $(call is_target,mingw windows-gnu),windows,posix)

# Libraries. OPENMP= or CMINPACK= on the command line builds without that one.
ifeq ($(origin OPENMP),undefined)
OPENMP := $(shell echo 'int main(void){return !omp_get_max_threads();}' | \
    $(CC) -fopenmp -include omp.h -x c - -o /dev/null 2>/dev/null && echo -fopenmp)
endif
ifeq ($(origin CMINPACK),undefined)
CMINPACK := $(shell $(PKG_CONFIG) --exists cminpack 2>/dev/null && echo cminpack)
endif
system_headers = $(patsubst -I%,-isystem %,$(filter -I%,$(shell $(PKG_CONFIG) --cflags $1 2>/dev/null)))
ifneq ($(origin CURSES_LIBS),undefined)
else ifeq ($(PLATFORM),windows)
# MSYS2's plain -lpdcurses would open a window of its own.
CURSES_LIBS := -lpdcurses_wincon -lwinmm
else
CURSES_CFLAGS := $(call system_headers,ncursesw)
CURSES_LIBS := $(shell $(PKG_CONFIG) --libs ncursesw 2>/dev/null || \
    echo $(if $(call is_target,darwin),-lncurses,-lncursesw))
endif
ifneq ($(CMINPACK),)
CMINPACK_CFLAGS := -DHAVE_CMINPACK $(call system_headers,cminpack)
CMINPACK_LIBS := $(shell $(PKG_CONFIG) --libs cminpack)
endif

# These hold whatever CFLAGS says. Fused multiply-adds round differently, so with them a
# scenario would not give the same bytes on every machine.
WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wvla
DEFINES = -Isrc -I$(BUILD)/generated -D_XOPEN_SOURCE=700 -DBOTTLEFLIP_VERSION='"$(VERSION)"' \
    $(CURSES_CFLAGS) $(CMINPACK_CFLAGS) $(CPPFLAGS)
ALL_CFLAGS = -std=c11 $(WARNINGS) $(CFLAGS) -ffp-contract=off -fno-math-errno $(OPENMP) \
    $(FILE_CFLAGS)
LIBS = $(CURSES_LIBS) $(CMINPACK_LIBS) $(SYSTEM_LIBS) -lm $(LDLIBS)
LINK = $(CC) $(ALL_CFLAGS) $(LDFLAGS)

EXE := $(if $(filter windows,$(PLATFORM)),.exe)
OTHER_PLATFORM := $(filter-out $(PLATFORM),posix windows)
SOURCES := $(filter-out src/platform/$(OTHER_PLATFORM)/%,$(sort $(shell find src -name '*.c')))
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o)
MAIN := $(BUILD)/src/cli/main.o
PROGRAM := $(BUILD)/bottleflip$(EXE)
# Everything but main(), for the program, the tests and the harnesses to link.
ARCHIVE := $(BUILD)/internal.a

.PHONY: all run clean
all: $(PROGRAM)

run:
	@sh src/package/dependencies.sh install build
	@$(MAKE) --no-print-directory -s -j4 all
	@$(PROGRAM)

$(PROGRAM): $(MAIN) $(ARCHIVE)
	$(LINK) $^ $(LIBS) -o $@

$(ARCHIVE): $(filter-out $(MAIN),$(OBJECTS))
	@rm -f $@
	@$(AR) rcs $@ $^

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(DEFINES) $(ALL_CFLAGS) -MMD -MP -c $< -o $@

clean:
	rm -rf $(BUILD)

include $(sort $(shell find src -name rules.mk)) tests/rules.mk
include $(sort $(wildcard tests/*/rules.mk docs/rules.mk docs/*/rules.mk))
-include $(shell find $(BUILD)/src $(BUILD)/tests -name '*.d' 2>/dev/null)
