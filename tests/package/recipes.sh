#!/bin/bash
# What `make` would do on systems, and with sources, that are not at hand. Nothing is compiled.
. tests/package/common.sh
unset MAKEFLAGS

# plan WORD...: leaves in the file `log` the commands of that make, one a line.
plan() {
    quietly make -n -C "$root" BUILD="$work/build" OPENMP= "$@"
    sed -e :join -e '/\\$/N; s/\\\n//; t join' log >joined
    mv joined log
}

expect() {
    grep -q -- "$2" log || fail "$1"
}

printf '#!/bin/sh\necho arm64-apple-darwin23\n' >mac-cc
chmod +x mac-cc
plan install CC="$work/mac-cc" PKG_CONFIG=false
expect 'macOS: the program lacks curses or iconv' '-lncurses .*-liconv .*-o .*/bottleflip$'
expect 'macOS: the library lacks iconv' '-liconv .*-o .*\.dylib$'
expect 'macOS: bottleflip.pc lacks iconv' 'pkg-config.sh .*-liconv'

mkdir -p old new/src empty
touch old/lmder.c new/src/lmder.c
for layout in old new; do
    plan windows-zip CMINPACK_SOURCE="$work/$layout"
    expect "cminpack's $layout layout drops fit" '-DHAVE_CMINPACK .*least_squares\.c'
    expect "cminpack's $layout layout is not linked" 'lmder\.c .*-o .*bottleflip\.exe$'
done
make -n -C "$root" windows-zip BUILD="$work/build" CMINPACK_SOURCE="$work/empty" >log 2>&1 || true
expect 'a folder without cminpack drops fit in silence' 'holds no source of cminpack'
echo 'recipes: macOS, and both layouts of cminpack'
