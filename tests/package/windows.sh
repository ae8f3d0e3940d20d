#!/bin/sh
# The zip runs as unpacked, under Wine: headless with the same bytes as here, and in a console.
#   windows.sh ZIP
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
        console capture-pane -p | grep -qi "$1" && return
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

printf 'base = bounce\nscene.title = 水\n' >utf8.ini
quietly "$BOTTLEFLIP" show utf8.ini -o shown.ini
for encoding in utf-16be utf-32le shift_jis; do
    iconv -f utf-8 -t $encoding utf8.ini >saved.ini
    quietly wine "$program" show saved.ini --encoding $encoding -o reshown.ini --force
    cmp shown.ini reshown.ini || fail "$encoding reads differently on Windows"
done

console new-session -d -x 80 -y 24 \
    "wine '$program' flip --set water.droplets=100 --set scene.speed=1 --record thrown.csv; echo ended \$?; sleep 600"
await '| spin  *[0-9.]* rad/s$'
await '^ flip  Enter throw'
console send-keys Enter
await '| bottle  *\(upright\|fallen\|on its cap\)$'
console send-keys q
await 'ended 0'
quietly "$BOTTLEFLIP" run thrown.ini -o again.csv
cmp thrown.csv again.csv || fail 'a throw recorded on Windows replays differently here'
echo 'Windows: a throw in the console replays here'
