#!/bin/bash
# The zip runs as unpacked, under Wine: headless with the same bytes as here, and in a console.
#   windows.sh ZIP COMPILER PDCURSES BUILD_FOLDER
. tests/package/common.sh

# No prompts for add-ons, and no entries in the desktop's menus.
export WINEPREFIX="$work/wine" WINEDEBUG=-all LC_ALL=C.UTF-8 DISPLAY='' TMPDIR="$work"
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
console() { tmux -f /dev/null -S "$work/tmux" "$@"; }
tidy_up() {
    console kill-server 2>/dev/null || true
    wineserver -k 2>/dev/null || true # this prefix's server only
    wineserver -w
}

await() {
    for _ in $(seq 600); do
        console capture-pane -p | grep -i "$1" >/dev/null && return
        sleep 0.2
    done
    console capture-pane -p >&2
    fail "the screen never showed '$1'"
}

unzip -q "$1"
program=$(echo "$work"/bottleflip-*/bottleflip.exe)
mkdir "$WINEPREFIX"
wineserver -p
quietly wine wineboot --init
same_bytes Windows wine "$program"

sweep='sweep flip --set water.droplets=80 --vary throw.spin=16:24:3 --scatter throw.up=2% -j 2'
# shellcheck disable=SC2086 # several words
{
    quietly "$BOTTLEFLIP" $sweep -o uncut.csv
    sed 2d uncut.csv >水瓶.csv
    quietly wine "$program" $sweep --resume -o 水瓶.csv
}
cmp uncut.csv 水瓶.csv || fail 'a resumed sweep differs on Windows'

# Outputs: a replaced file, a device, a bad path and a second writer.
ice='run flip --set water.model=ice --force'
echo old | tee kept.csv >kept.ini
# shellcheck disable=SC2086 # several words
{
    wine "$program" $ice -o kept.csv --droplets none/d.csv 2>log && fail 'a bad path is accepted'
    [ "$(cat kept.csv kept.ini | xargs)" = 'old old' ] || fail 'a bad path costs the old files'
    quietly wine "$program" $ice -o NUL
    quietly wine "$program" $ice -o kept.csv
    "$BOTTLEFLIP" run kept.ini 2>log | cmp - kept.csv || fail 'a replaced recording is not whole'
    wine "$program" $ice --time 20000 --every 100000 -o busy.csv 2>first.log &
    until [ -e busy.ini ] || ! kill -0 $!; do sleep 0.1; done
    wine "$program" show flip --force -o busy.csv 2>log || true
    kill -9 $!
    grep -q 'another command is writing' log || fail "a second writer is not refused: $(cat log)"
}

printf 'base = bounce\nscene.title = 水\n' >utf8.ini
quietly "$BOTTLEFLIP" show utf8.ini -o shown.ini
for encoding in utf-16be utf-32le shift_jis; do
    iconv -f utf-8 -t $encoding utf8.ini >saved.ini
    quietly wine "$program" show saved.ini --encoding $encoding -o reshown.ini --force
    cmp shown.ini reshown.ini || fail "$encoding reads differently on Windows"
done

console new-session -d -x 80 -y 24 \
    "wine '$program' flip --set water.droplets=100 --set scene.speed=1 --record thrown.csv; printf '\\nended %s' \$?; sleep 600"
await 'spin  *[0-9.]* rad/s'
await '^Enter throw'
console send-keys -l 'a pasted request'
await 'Pasted text is ignored'
sleep 1 # a paste ends with a silence
console send-keys Enter
await '^ flip  *\(upright\|fallen\|on its cap\)'
console send-keys '^'
await 'frame 0 '
console send-keys ']'
await 'kept as thrown-earlier.csv'
console send-keys q
await 'ended 0'
quietly "$BOTTLEFLIP" run thrown-earlier.ini -o again.csv
cmp thrown-earlier.csv again.csv || fail 'a throw recorded on Windows replays differently here'
echo 'Windows: a paste is ignored, and a take that was kept in the console replays here'

# Wine's console has no mouse, so a helper puts in the events that Windows would send.
quietly "$2" -O1 "$root/tests/package/windows/mouse.c" -o mouse.exe
cp "$program" "${program%/*}/pdcurses.dll" .
# A new window, not a new server: kill-server returns while the old one still holds the socket.
console new-window "wine mouse.exe 'bottleflip.exe pendulum --paused \
    --set water.model=none --set throw.angle=0 --record clicks.csv'; echo ended \$?; sleep 600"
await 'Recording to'
touch go
await 'zoom'
console send-keys . q
await 'ended 0'
[ "$(grep -c '^frame.*= kick' clicks.ini)" = 2 ] || fail 'a double click is not two kicks'
echo 'Windows: the wheel zooms, and a double click is two kicks'

# Plain `make` as on MSYS2, with our PDCurses under that package's names.
mkdir -p msys2/include/pdcurses msys2/lib msys2/build
cp "$3/include/curses.h" msys2/include/pdcurses
printf '#define PDC_DLL_BUILD\n#include "pdcurses/curses.h"\n' >msys2/include/pdcurses.h
cp "$3/lib/pdcurses.lib" msys2/lib/libpdcurses_wincon.a
cp -Rp "$4/src" "$4/generated" msys2/build
rm msys2/build/src/tui/screen.o
quietly env MAKEFLAGS= MINGW_PACKAGE_PREFIX=mingw-w64-x86_64 make -C "$root" all library \
    BUILD="$work/msys2/build" CC="$2" AR="${2%gcc}ar" OBJCOPY="${2%gcc}objcopy" CMINPACK= \
    CFLAGS=-O0 CPPFLAGS="-isystem $work/msys2/include" LDFLAGS="-L$work/msys2/lib"
echo "Windows: the program and the library build with MSYS2's names"
