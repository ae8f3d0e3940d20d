# make media   makes the README's pictures: flip.svg and frame.txt from a session of the real
#              program, and the movie flip.gif, which must stay under 2 MB

FILM := $(BUILD)/docs/media/film

.PHONY: media
media: $(FILM) $(PROGRAM)
	BOTTLEFLIP=$(abspath $(PROGRAM)) $(FILM) docs/media/flip.svg docs/media/frame.txt
	$(PROGRAM) movie toss --from 0.55 --plot omega --speed 0.2 --width 720 --force -o docs/media/flip.gif
	test $$(wc -c <docs/media/flip.gif) -lt 2000000

$(FILM).o: DEFINES += $(TEST_DEFINES)

$(FILM): $(FILM).o $(TEST_SUPPORT) $(ARCHIVE)
	$(LINK) $^ $(TEST_LIBS) $(LIBS) -o $@
