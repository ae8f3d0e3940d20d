# This suite stands between the program and the allocator.
$(BUILD)/tests/cli/test_memory: TEST_LIBS += \
    $(foreach name,malloc calloc realloc aligned_alloc,-Wl,--wrap=$(name))
