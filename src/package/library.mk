# libbottleflip, static and shared, from the same objects as the program.

OBJCOPY ?= objcopy
# Raise it only when a program built against an earlier release would no longer run.
ABI := 1

LIBRARY_OBJECT := $(BUILD)/libbottleflip.o
STATIC_LIBRARY := $(BUILD)/libbottleflip.a
API_OBJECTS := $(filter $(BUILD)/src/api/%,$(OBJECTS))

ifeq ($(PLATFORM),posix)
$(OBJECTS): ALL_CFLAGS += -fPIC
$(filter-out $(API_OBJECTS),$(OBJECTS)): ALL_CFLAGS += -fvisibility=hidden
endif

ifeq ($(PLATFORM),windows)
SHARED_NAME := libbottleflip-$(ABI).dll
SHARED_LINK_NAME := libbottleflip.dll
else ifneq ($(call is_target,darwin),)
SHARED_NAME := libbottleflip.$(ABI).dylib
SHARED_LINK_NAME := libbottleflip.dylib
SHARED_FLAGS := -Wl,-install_name,@rpath/$(SHARED_NAME)
KEEP_PUBLIC_FLAGS := -Wl,-exported_symbol,'_bf_*'
else
SHARED_NAME := libbottleflip.so.$(ABI)
SHARED_LINK_NAME := libbottleflip.so
SHARED_FLAGS := -Wl,-soname,$(SHARED_NAME) -Wl,--no-undefined
endif
SHARED_LIBRARY := $(BUILD)/$(SHARED_NAME)

.PHONY: library
library: $(STATIC_LIBRARY) $(SHARED_LIBRARY)

# The API and all that it calls become one object. Its other names can then be made local, so that
# even in the static library none of them can clash with a user's.
$(LIBRARY_OBJECT): $(API_OBJECTS) $(ARCHIVE)
	$(CC) -r -nostdlib $(KEEP_PUBLIC_FLAGS) $^ -o $@
	$(if $(KEEP_PUBLIC_FLAGS),,$(OBJCOPY) --wildcard --keep-global-symbol='bf_*' $@)

$(STATIC_LIBRARY): $(LIBRARY_OBJECT)
	@rm -f $@
	$(AR) rcs $@ $<

$(SHARED_LIBRARY): $(LIBRARY_OBJECT)
	$(LINK) -shared $(SHARED_FLAGS) $< $(SYSTEM_LIBS) -lm -o $@
