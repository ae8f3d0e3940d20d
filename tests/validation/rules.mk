# make validate                    runs every case, two at a time, and prints the table;
#                                  it fails if a row is not as published
# make validate CASES='dam slosh'  runs those; DROPLETS=1000 changes the resolution
# make validate TWO_BANDS=FILE     also tracks the real video that docs/validation.md names
# make validate HAND_AND_FLIGHT=FILE  also predicts the real flip that docs/validation.md names
# make validate-quick              runs the cases that take seconds, Dekker's flip among them
# make validate-docs               runs every case, and renews docs/validation.md and its figures

ALL_CASES := openfoam energy cavity bounce conservation slosh still dam inertia spheric viscosity rigid touchdown \
    spin drops window scatter seeds assumptions success video flips prediction
QUICK_CASES := openfoam cavity viscosity bounce drops flips still dam inertia rigid spin
CASES ?= $(ALL_CASES)
DROPLETS ?= 4000
VALIDATE_JOBS ?= 2

VALIDATE := $(BUILD)/tests/validation/validate
VALIDATION_RESULTS := $(BUILD)/validation
VALIDATION_OBJECTS := $(patsubst %.c,$(BUILD)/%.o, \
    $(filter-out %/validate.c %/test_validation.c,$(wildcard tests/validation/*.c)))
MUJOCO_LIBS = $(shell $(CC) $(CPPFLAGS) -E -include mujoco/mujoco.h -x c /dev/null \
    >/dev/null 2>&1 && echo -lmujoco)
# The longest first, so that the jobs end together.
SLOW_CASES := success prediction scatter window assumptions seeds spheric energy conservation slosh touchdown
CASE_RUNS = $(addprefix validate/,$(filter $(CASES),$(SLOW_CASES)) \
    $(filter-out $(SLOW_CASES),$(CASES)))

.PHONY: validate validate-quick validate-docs
validate: $(VALIDATE)
	@mkdir -p $(VALIDATION_RESULTS)
	@$(MAKE) --no-print-directory -j$(VALIDATE_JOBS) $(CASE_RUNS)
	@sh tests/validation/table.sh $(CASES:%=$(VALIDATION_RESULTS)/%.txt)

validate-quick:
	@$(MAKE) --no-print-directory validate CASES='$(QUICK_CASES)'

validate/%:
	@echo "validating $*" >&2
	@$(VALIDATE) $* $(DROPLETS) $(VALIDATION_RESULTS) >$(VALIDATION_RESULTS)/$*.txt

validate-docs: validate
	@sh tests/validation/publish.sh $(VALIDATION_RESULTS) $(ALL_CASES)

$(VALIDATE): $(VALIDATE).o $(VALIDATION_OBJECTS) $(TEST_SUPPORT) $(ARCHIVE)
	$(LINK) $^ $(MUJOCO_LIBS) $(LIBS) -o $@

# The quick test links the same cases. The archives come again, because they must follow them.
$(BUILD)/tests/validation/test_validation: $(VALIDATION_OBJECTS)
$(BUILD)/tests/validation/test_validation: private TEST_LIBS += $(TEST_SUPPORT) $(ARCHIVE) $(MUJOCO_LIBS)
run/tests/validation/test_validation: $(VALIDATE)
