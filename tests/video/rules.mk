# make check-ffmpeg                  compares the ffmpeg on PATH with the newest of conda-forge
# make check-ffmpeg OTHER_FFMPEG=DIR compares it with the one in the folder DIR

NEWEST_FFMPEG := $(BUILD)/ffmpeg
OTHER_FFMPEG ?= $(NEWEST_FFMPEG)/bin

.PHONY: check-ffmpeg newest-ffmpeg
check-ffmpeg: $(PROGRAM) $(if $(filter $(NEWEST_FFMPEG)/bin,$(OTHER_FFMPEG)),newest-ffmpeg)
	@sh tests/video/compare_ffmpeg.sh $(abspath $(PROGRAM)) $(abspath $(OTHER_FFMPEG))

newest-ffmpeg:
	@if [ ! -x $(NEWEST_FFMPEG)/bin/ffmpeg ] && command -v micromamba >/dev/null; then \
	    micromamba create -q -y -p $(abspath $(NEWEST_FFMPEG)) -c conda-forge ffmpeg; fi
