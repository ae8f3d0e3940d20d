# make install [PREFIX=DIR] [DESTDIR=STAGE], and make uninstall with the same two.

PREFIX ?= /usr/local
# Not every shell expands the tilde in PREFIX=~/.local, and the .pc file needs a whole path.
prefix = $(if $(filter ~ ~/%,$(PREFIX)),$(patsubst ~%,$(HOME)%,$(PREFIX)),$(if \
    $(filter /%,$(firstword $(PREFIX) /)),,$(CURDIR)/)$(PREFIX))
BINDIR ?= $(prefix)/bin
INCLUDEDIR ?= $(prefix)/include
LIBDIR ?= $(prefix)/lib
MANDIR ?= $(prefix)/share/man
BASH_COMPLETION_DIR ?= $(prefix)/share/bash-completion/completions
ZSH_COMPLETION_DIR ?= $(prefix)/share/zsh/site-functions
FISH_COMPLETION_DIR ?= $(prefix)/share/fish/vendor_completions.d

# Nothing here makes a folder in $(BUILD), so `make clean` still works after `sudo make install`.
COMPLETIONS := $(addprefix $(BUILD)/completions.,bash zsh fish)

# The one list of what is installed. $1 is `place` or `remove`: (mode, source, folder, name).
define for_each_installed
$(call $1,755,$(PROGRAM),$(BINDIR),bottleflip$(EXE))
$(call $1,644,src/bottleflip.h,$(INCLUDEDIR),bottleflip.h)
$(call $1,644,$(STATIC_LIBRARY),$(LIBDIR),libbottleflip.a)
$(call $1,644,$(SHARED_LIBRARY),$(LIBDIR),$(SHARED_NAME))
$(call $1,644,man/bottleflip.1,$(MANDIR)/man1,bottleflip.1)
$(call $1,644,man/bottleflip.3,$(MANDIR)/man3,bottleflip.3)
$(call $1,644,man/bottleflip.5,$(MANDIR)/man5,bottleflip.5)
$(call $1,644,$(BUILD)/completions.bash,$(BASH_COMPLETION_DIR),bottleflip)
$(call $1,644,$(BUILD)/completions.zsh,$(ZSH_COMPLETION_DIR),_bottleflip)
$(call $1,644,$(BUILD)/completions.fish,$(FISH_COMPLETION_DIR),bottleflip.fish)
endef
place = umask 022 && mkdir -p '$(DESTDIR)$3' && install -m $1 $2 '$(DESTDIR)$3/$4'
remove = rm -f '$(DESTDIR)$3/$4'

PKG_CONFIG_FILE = $(DESTDIR)$(LIBDIR)/pkgconfig/bottleflip.pc
SHARED_LINK = $(DESTDIR)$(LIBDIR)/$(SHARED_LINK_NAME)

# The loader finds a library in /usr/local/lib only through its cache, which only root may renew.
renew_loader_cache = $(if $(DESTDIR),,@[ "$$(id -u)" != 0 ] || ldconfig 2>/dev/null || true)

.PHONY: installable install uninstall
installable: $(PROGRAM) library $(COMPLETIONS)

install: installable
	$(call for_each_installed,place)
	ln -sf $(SHARED_NAME) '$(SHARED_LINK)'
	@umask 022 && mkdir -p '$(DESTDIR)$(LIBDIR)/pkgconfig' && sh src/package/pkg-config.sh \
	    '$(prefix)' '$(INCLUDEDIR)' '$(LIBDIR)' $(VERSION) '$(strip $(OPENMP) $(SYSTEM_LIBS))' \
	    >'$(PKG_CONFIG_FILE)'
	$(renew_loader_cache)

uninstall:
	$(call for_each_installed,remove)
	rm -f '$(SHARED_LINK)' '$(PKG_CONFIG_FILE)'
	$(renew_loader_cache)

# A cross-compiled program needs help to run here, as in EMULATOR=qemu-aarch64.
$(COMPLETIONS): $(BUILD)/completions.%: $(PROGRAM)
	$(EMULATOR) $(PROGRAM) completions $* >$@
