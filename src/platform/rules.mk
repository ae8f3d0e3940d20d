# Window sizes and file locks lie just outside the X/Open standard.
$(BUILD)/src/platform/posix/%: DEFINES += -D_GNU_SOURCE -D_DARWIN_C_SOURCE

# MinGW keeps POSIX's clock in its threads library, and macOS and Cygwin keep iconv apart.
SYSTEM_LIBS := $(strip $(if $(filter windows,$(PLATFORM)),-lwinpthread) \
    $(if $(call is_target,darwin cygwin msys),-liconv))
