# make windows   cross-builds build/bottleflip-VERSION-windows.zip with mingw-w64
# It fetches two libraries, unless it is given copies: PDCURSES=DIR CMINPACK_SOURCE=DIR.

MINGW ?= x86_64-w64-mingw32
WINDOWS_BUILD := $(BUILD)/windows
WINDOWS_CFLAGS ?= -O2
WINDOWS_FOLDER = $(WINDOWS_BUILD)/$(RELEASE)
WINDOWS_ZIP = $(WINDOWS_BUILD:$(BUILD)/%=$(BUILD)/$(RELEASE)-%.zip)
FETCHED_PDCURSES := $(BUILD)/pdcurses/Library
FETCHED_CMINPACK := $(BUILD)/cminpack
PDCURSES ?= $(FETCHED_PDCURSES)
CMINPACK_SOURCE ?= $(FETCHED_CMINPACK)

ifeq ($(PLATFORM),windows)
# MinGW's isnan and isfinite set this warning off at every use.
WARNINGS += -Wno-float-conversion
endif

# The files of cminpack that `fit` calls, compiled as the program is linked.
# Since its release 1.3.12 they are in src/.
WINDOWS_CMINPACK = $(wildcard $(foreach name,lmder lmpar qrfac qrsolv enorm dpmpar, \
    $(CMINPACK_SOURCE)/$(name).c $(CMINPACK_SOURCE)/src/$(name).c))
CMINPACK_HEADERS = -DCMINPACK_NO_DLL $(patsubst %,-isystem $(CMINPACK_SOURCE)/%,. src include)
WINDOWS_CMINPACK_FLAGS = $(if $(WINDOWS_CMINPACK), \
    CMINPACK_CFLAGS='-DHAVE_CMINPACK $(CMINPACK_HEADERS)' \
    CMINPACK_LIBS='-w $(CMINPACK_HEADERS) $(WINDOWS_CMINPACK)', \
    $(if $(wildcard $(CMINPACK_SOURCE)),$(error $(CMINPACK_SOURCE) holds no source of cminpack)))

.PHONY: windows windows-tools windows-zip
windows: $(PDCURSES)/bin/pdcurses.dll $(CMINPACK_SOURCE) | windows-tools
	@$(MAKE) --no-print-directory windows-zip

# A make of its own, which sees the files that were just fetched.
windows-zip:
	@$(MAKE) --no-print-directory all BUILD=$(WINDOWS_BUILD) CC=$(MINGW)-gcc AR=$(MINGW)-ar \
	    CFLAGS='$(WINDOWS_CFLAGS)' LDFLAGS='-static -s' CMINPACK= $(WINDOWS_CMINPACK_FLAGS) \
	    CURSES_CFLAGS='-isystem $(PDCURSES)/include -DPDC_DLL_BUILD' \
	    CURSES_LIBS=$(PDCURSES)/lib/pdcurses.lib
	@rm -rf $(WINDOWS_FOLDER) $(WINDOWS_ZIP) && mkdir $(WINDOWS_FOLDER)
	@cp -R $(WINDOWS_BUILD)/bottleflip.exe $(PDCURSES)/bin/pdcurses.dll LICENSE \
	    $(wildcard README.md docs $(CMINPACK_SOURCE)/CopyrightMINPACK.txt) $(WINDOWS_FOLDER)
	cd $(WINDOWS_BUILD) && zip -qr ../$(notdir $(WINDOWS_ZIP)) $(RELEASE) -x '*.[ch]' '*.mk' '*.sh'

windows-tools:
	@MINGW=$(MINGW) sh src/package/dependencies.sh check windows

$(FETCHED_PDCURSES)/bin/pdcurses.dll: | windows-tools
	@command -v micromamba >/dev/null || { \
	    echo 'Install micromamba to fetch PDCurses, or name a copy: make windows PDCURSES=DIR' >&2; \
	    exit 1; }
	@mkdir -p $(BUILD) && rm -rf $(BUILD)/pdcurses
	micromamba create -y -p $(abspath $(BUILD)/pdcurses) -c conda-forge --platform win-64 \
	    --no-deps pdcurses=3.9 >$(BUILD)/pdcurses.log 2>&1 || { cat $(BUILD)/pdcurses.log; exit 1; }

$(FETCHED_CMINPACK): | windows-tools
	@mkdir -p $(BUILD) && sh src/package/apt-source.sh cminpack $@ >$@.log 2>&1 || \
	    echo "No source of cminpack (see $@.log), so the zip will lack 'bottleflip fit'." >&2
