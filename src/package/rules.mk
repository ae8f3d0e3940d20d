# Before the first object is compiled: say what is missing, and the command that installs it.
$(OBJECTS): | $(BUILD)/dependencies.checked
$(BUILD)/dependencies.checked:
	@CC='$(CC)' PKG_CONFIG='$(PKG_CONFIG)' CPPFLAGS='$(CPPFLAGS) $(CURSES_CFLAGS)' \
	    sh src/package/dependencies.sh check $(if $(CURSES_LIBS),build)
	@mkdir -p $(@D) && touch $@

include $(addprefix src/package/,library.mk install.mk archives.mk windows.mk)
