# Checks that need other compilers, emulators or package tools:
#   sh src/package/dependencies.sh install ci
# Their copies of the program are optimised as little as will do, to keep CI short.

PACKAGE_CHECKS := check-install check-portable check-windows check-parallel check-recipes
HEADLESS_BUILDS := headless-clang headless-aarch64 headless-musl
.PHONY: check-package $(PACKAGE_CHECKS) $(HEADLESS_BUILDS)
check-package: $(PACKAGE_CHECKS)

PACKAGE_TEST = BOTTLEFLIP=$(abspath $(PROGRAM)) bash

check-install: $(PROGRAM) library
	+@$(PACKAGE_TEST) tests/package/install.sh

check-parallel: $(PROGRAM)
	@$(PACKAGE_TEST) tests/package/parallel.sh

check-recipes:
	@bash tests/package/recipes.sh

check-windows: $(PROGRAM)
	@$(MAKE) --no-print-directory -s windows WINDOWS_CFLAGS=-Og WINDOWS_BUILD=$(BUILD)/windows-check
	@$(PACKAGE_TEST) tests/package/windows.sh $(abspath $(BUILD)/$(RELEASE)-windows-check.zip) \
	    $(MINGW)-gcc $(abspath $(PDCURSES)) $(abspath $(BUILD)/windows-check)

check-portable: $(PROGRAM) $(HEADLESS_BUILDS)
	@$(PACKAGE_TEST) tests/package/portable.sh $(abspath $(BUILD))

headless-clang: HEADLESS_FLAGS = CC=clang
headless-aarch64: HEADLESS_FLAGS = CC=aarch64-linux-gnu-gcc AR=aarch64-linux-gnu-ar LDFLAGS=-static
headless-musl: HEADLESS_FLAGS = CC=musl-gcc LDFLAGS=-static CFLAGS=-Og
$(HEADLESS_BUILDS): headless-%:
	@$(MAKE) --no-print-directory -s BUILD=$(BUILD)/$* OPENMP= CMINPACK= CURSES_LIBS= \
	    CFLAGS='$(QUICK_OPTIMISATION)' $(HEADLESS_FLAGS) $(BUILD)/$*/headless

# `bottleflip run` and `sweep` alone, which need no library of the target's but its libc.
$(BUILD)/headless.a: $(filter-out $(addprefix $(BUILD)/src/,tui/% api/% game/% study/fit/%),$(OBJECTS))
	@rm -f $@
	@$(AR) rcs $@ $^
$(BUILD)/headless: $(BUILD)/tests/package/headless.o $(BUILD)/headless.a
	$(LINK) $^ $(SYSTEM_LIBS) -lm -o $@
