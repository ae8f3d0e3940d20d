# make media   films a session of the real program for the README: flip.svg and frame.txt

FILM := $(BUILD)/docs/media/film

.PHONY: media
media: $(FILM) $(PROGRAM)
	BOTTLEFLIP=$(abspath $(PROGRAM)) $(FILM) docs/media/flip.svg docs/media/frame.txt

$(FILM).o: DEFINES += $(TEST_DEFINES)

$(FILM): $(FILM).o $(TEST_SUPPORT) $(ARCHIVE)
	$(LINK) $^ $(TEST_LIBS) $(LIBS) -o $@
