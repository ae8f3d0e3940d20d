# Each tests/FOLDER/test_NAME.c is a program holding one Check suite.
#   make check ONLY=physics/test_step   runs the suites whose path starts so; it may be a list

TEST_SOURCES := $(sort $(wildcard tests/*/test_*.c tests/*/*/test_*.c))
TEST_PROGRAMS := $(TEST_SOURCES:%.c=$(BUILD)/%)
TEST_RUNS := $(patsubst %.c,run/%,$(filter $(or $(foreach start,$(ONLY),tests/$(start)%),%),$(TEST_SOURCES)))
TEST_SUPPORT := $(BUILD)/tests/support.a
TEST_DEFINES = -Itests $(call system_headers,check vterm)
TEST_LIBS = $(shell $(PKG_CONFIG) --libs check vterm)
SANITIZE := -g1 -fsanitize=address,undefined -fno-sanitize-recover=all
# For builds that only run checks: the time goes into running the physics, and into compiling the rest.
QUICK_OPTIMISATION = $$(if $$(findstring src/physics/,$$@)$$(findstring src/base/,$$@),-O2,-O0)

.PHONY: test check check-sanitized $(TEST_RUNS)
test:
	@sh src/package/dependencies.sh install build test
	@$(MAKE) --no-print-directory -s -j3 -Otarget check

check: $(TEST_RUNS)

check-sanitized:
	@$(MAKE) --no-print-directory BUILD=$(BUILD)/sanitized check \
	    CFLAGS='$(QUICK_OPTIMISATION) $(SANITIZE)'

$(TEST_RUNS): run/%: $(BUILD)/% $(if $(wildcard src/cli/main.c),$(PROGRAM))
	@BOTTLEFLIP=$(abspath $(PROGRAM)) $(TEST_WRAPPER) $<

$(BUILD)/tests/%.o: DEFINES += $(TEST_DEFINES)

$(TEST_SUPPORT): $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/support/*.c))
	@rm -f $@
	@$(AR) rcs $@ $^

$(TEST_PROGRAMS): %: %.o $(TEST_SUPPORT) $(ARCHIVE)
	$(LINK) $^ $(TEST_LIBS) $(LIBS) -o $@

# make lint checks every C file; make lint FILES='a.c b.h' checks those.
# ANALYSIS=shallow follows fewer paths through each function, in a fifth of the time.
ANALYSIS ?= deep
FILES ?= $(shell find src tests docs -name '*.[ch]' 2>/dev/null | sort)
TIDY_FILES = $(filter-out src/platform/$(OTHER_PLATFORM)/% tests/package/windows/%, \
    $(filter %.c,$(FILES)))

.PHONY: lint lint-scripts lint-format lint-includes format
lint: lint-format lint-includes lint-scripts $(TIDY_FILES:%.c=$(BUILD)/%.tidy)

lint-includes:
	@sh tests/lint_includes.sh

lint-scripts:
	@shellcheck -x .ci/run $(shell find src tests -name '*.sh')

lint-format:
	@clang-format --dry-run --Werror $(FILES)

format:
	clang-format -i $(FILES)

# Depending on the object brings in the headers that the file includes.
$(BUILD)/%.tidy: %.c $(BUILD)/%.o .clang-tidy
	@$(CC) $(DEFINES) $(TEST_DEFINES) $(ALL_CFLAGS) -Werror -fsyntax-only $<
	@clang-tidy --quiet $< -- -std=c11 $(DEFINES) $(TEST_DEFINES) $(OPENMP) $(TIDY_FLAGS) \
	    -Xclang -analyzer-config -Xclang mode=$(ANALYSIS) >$@.log 2>&1 || { cat $@.log; exit 1; }
	@mv $@.log $@
