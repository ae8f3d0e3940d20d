#!/bin/sh
# compare_ffmpeg.sh PROGRAM FOLDER: track, predict and movie must give the same results with the
# ffmpeg on PATH as with the one in FOLDER.
set -eu
program=$1
if [ ! -x "$2/ffmpeg" ]; then
    echo "skipped: there is no $2/ffmpeg. Install micromamba, or give OTHER_FFMPEG=FOLDER"
    exit 0
fi
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

run() {
    "$program" "$@" 2>notes || { cat notes; exit 1; }
}

copy() {
    ffmpeg -v error -i film.mp4 "$@"
}

bands=--bands=4cm,15cm
coarse=--set=water.droplets=150
run movie toss $coarse $bands --width 640 -o film.mp4
copy -vf scale=1280:-2,fps=150 -c:v mpeg4 -q:v 3 large.mkv
copy -vf interlace -flags +ildct+ilme -c:v mpeg2video -q:v 3 interlaced.mts
copy -vf scale=out_color_matrix=bt2020,format=yuv420p10le -colorspace bt2020nc \
    -color_primaries bt2020 -color_trc arib-std-b67 -c:v ffv1 hlg.mkv

results() {
    mkdir "$1"
    for video in film.mp4 large.mkv interlaced.mts hlg.mkv; do
        run track $video $bands -o "$1/$video.csv"
    done
    run track film.mp4 $bands --sheet "$1.png" >/dev/null
    run predict toss $coarse film.mp4 $bands --throws 2 --save "$1/throw.ini" -o "$1/chance.csv"
    run movie "$1/throw.ini" --over hlg.mkv $bands --from release --width 320 -o "$1-over.mp4"
    run movie toss $coarse --from touchdown --speed 1 --width 160 -o "$1.gif"
}

# Encoders differ, so movies are compared by their frames' number, size and colours.
describe() {
    for file in "$1.png" "$1-over.mp4" "$1.gif"; do
        ffprobe -v error -count_frames -of csv -show_entries \
            stream=width,height,nb_read_frames,color_space,color_transfer,color_primaries "$file"
    done >"$1/movies.csv"
    grep -q bt709,bt709,bt709 "$1/movies.csv"
}

results usual
(PATH=$2:$PATH && results other)
describe usual
describe other
diff -r usual other
echo "the same with $(ffmpeg -version | cut -d' ' -f1,3 | head -1) and $("$2/ffmpeg" -version | cut -d' ' -f3 | head -1)"
