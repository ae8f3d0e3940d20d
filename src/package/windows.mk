# make windows   cross-builds build/bottleflip-VERSION-windows.zip with mingw-w64
# PDCURSES=DIR names a PDCurses of your own, with include/, lib/ and bin/ in it. Without that, it
# is fetched from conda-forge.

MINGW ?= x86_64-w64-mingw32
WINDOWS_BUILD := $(BUILD)/windows
WINDOWS_CFLAGS ?= -O2
WINDOWS_FOLDER := $(WINDOWS_BUILD)/$(RELEASE)
WINDOWS_ZIP := $(BUILD)/$(RELEASE)-windows.zip
FETCHED_PDCURSES := $(BUILD)/pdcurses/Library
PDCURSES ?= $(FETCHED_PDCURSES)

ifeq ($(PLATFORM),windows)
DEFINES += -DPDC_WIDE -DPDC_NCMOUSE
endif

.PHONY: windows windows-tools
windows: $(PDCURSES)/bin/pdcurses.dll
	@$(MAKE) --no-print-directory all BUILD=$(WINDOWS_BUILD) CC=$(MINGW)-gcc AR=$(MINGW)-ar \
	    CFLAGS='$(WINDOWS_CFLAGS)' LDFLAGS='-static -s' CMINPACK= \
	    CURSES_CFLAGS='-isystem $(PDCURSES)/include -DPDC_DLL_BUILD' \
	    CURSES_LIBS=$(PDCURSES)/lib/pdcurses.lib
	@rm -rf $(WINDOWS_FOLDER) $(WINDOWS_ZIP) && mkdir $(WINDOWS_FOLDER)
	@cp -R $(WINDOWS_BUILD)/bottleflip.exe $< README.md LICENSE docs $(WINDOWS_FOLDER)
	cd $(WINDOWS_BUILD) && zip -qr ../$(notdir $(WINDOWS_ZIP)) $(RELEASE) -x '*.[ch]' '*.mk' '*.sh'

windows: | windows-tools
windows-tools:
	@MINGW=$(MINGW) sh src/package/dependencies.sh check windows

$(FETCHED_PDCURSES)/bin/pdcurses.dll: | windows-tools
	@command -v micromamba >/dev/null || { \
	    echo 'Install micromamba to fetch PDCurses, or name a copy: make windows PDCURSES=DIR' >&2; \
	    exit 1; }
	@mkdir -p $(BUILD) && rm -rf $(BUILD)/pdcurses
	micromamba create -y -p $(abspath $(BUILD)/pdcurses) -c conda-forge --platform win-64 \
	    --no-deps pdcurses=3.9 >$(BUILD)/pdcurses.log 2>&1 || { cat $(BUILD)/pdcurses.log; exit 1; }
