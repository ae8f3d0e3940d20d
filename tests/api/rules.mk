# The manual's Python example loads the shared library. A sanitized one loads only into a sanitized
# program, so that build has none to give it.
ifeq ($(findstring -fsanitize,$(CFLAGS)),)
run/tests/api/test_api: $(SHARED_LIBRARY)
run/tests/api/test_api: export BOTTLEFLIP_LIBRARY_FOLDER := $(abspath $(BUILD))
endif
