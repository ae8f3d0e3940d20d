# make dist   the source, as build/bottleflip-VERSION.tar.gz
# make deb    a Debian package of all that `make install` places, in build/

RELEASE := bottleflip-$(VERSION)
TARBALL := $(BUILD)/$(RELEASE).tar.gz
DISTRIBUTED := Makefile README.md LICENSE src tests man docs .ci .clang-format .clang-tidy .gitignore
DEB_STAGE := $(BUILD)/deb

.PHONY: dist deb
dist:
	@rm -rf $(BUILD)/dist && mkdir -p $(BUILD)/dist/$(RELEASE)
	@cp -R $(wildcard $(DISTRIBUTED)) $(BUILD)/dist/$(RELEASE)
	tar -C $(BUILD)/dist --numeric-owner --exclude=__pycache__ -czf $(TARBALL) $(RELEASE)
	@rm -rf $(BUILD)/dist

deb: installable
	@sh src/package/dependencies.sh check deb
	@rm -rf $(DEB_STAGE)
	@$(MAKE) --no-print-directory -s install DESTDIR=$(DEB_STAGE)/root PREFIX=/usr \
	    LIBDIR=/usr/lib/$$(dpkg-architecture -qDEB_HOST_MULTIARCH) \
	    ZSH_COMPLETION_DIR=/usr/share/zsh/vendor-completions
	@sh src/package/deb.sh $(DEB_STAGE) $(VERSION) $(BUILD)
	@rm -rf $(DEB_STAGE)
