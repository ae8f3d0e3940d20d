# Before the first object is compiled: say what is missing, and the command that installs it.
$(OBJECTS): | $(BUILD)/dependencies.checked
$(BUILD)/dependencies.checked:
	@CC='$(CC)' PKG_CONFIG='$(PKG_CONFIG)' CPPFLAGS='$(CPPFLAGS) $(CURSES_CFLAGS)' \
	    sh src/package/dependencies.sh check $(if $(CURSES_LIBS),build)
	@mkdir -p $(@D) && touch $@

# Installing cminpack after a first build must bring `fit` in.
$(BUILD)/src/study/fit/least_squares.o: $(BUILD)/cminpack.flags
$(BUILD)/cminpack.flags: always | $(BUILD)/dependencies.checked
	@echo '$(CMINPACK_CFLAGS)' | cmp -s - $@ || echo '$(CMINPACK_CFLAGS)' >$@
.PHONY: always

include $(addprefix src/package/,library.mk install.mk archives.mk windows.mk)
