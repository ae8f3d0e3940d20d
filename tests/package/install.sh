#!/bin/bash
# From the tarball, the .deb and a clone alike, the installed program runs with its source gone.
# The tarball is made from the clone, so one compilation serves all three.
. tests/package/common.sh

build() {
    quietly make --no-print-directory BUILD=build CFLAGS=-O0 "$@"
}

throws_a_bottle() {
    quietly "$1/bin/bottleflip" run flip --set water.droplets=50 --time 0.2
    grep -q '^48,' log || fail "$1/bin/bottleflip did not throw"
}

exports_only_the_api() {
    names=$(nm --defined-only "$@" | awk 'NF == 3 { print $3 }')
    echo "$names" | grep '^bf_' >/dev/null || fail "$2 exports nothing"
    if echo "$names" | grep -v '^bf_'; then
        fail "$2 exports those"
    fi
}

for page in "$root"/man/*; do
    quietly mandoc -Tlint "$page"
done

if [ -e "$root/.git" ]; then
    quietly git clone --depth 1 "file://$root" clone
    git -C "$root" diff --binary HEAD | git -C clone apply --allow-empty
else
    mkdir clone
    (cd "$root" && cp -R Makefile LICENSE README.md src tests man docs "$work/clone")
fi

prefix="$work/my programs"
build -C clone dist
tar -xzf clone/build/bottleflip-*.tar.gz
build -C bottleflip-* install PREFIX="$prefix"
build -C bottleflip-* deb
mv bottleflip-*/build/*.deb package.deb
rm -r clone/build
mv bottleflip-*/build clone
build -C clone install DESTDIR="$work/stage" PREFIX=/opt/flip
cp -a stage kept
build -C clone uninstall DESTDIR="$work/stage" PREFIX=/opt/flip
rm -rf clone bottleflip-*

throws_a_bottle "$prefix"
exports_only_the_api -g "$prefix/lib/libbottleflip.a"
exports_only_the_api -D "$prefix/lib/libbottleflip.so"

dpkg-deb -x package.deb unpacked
dpkg-deb -f package.deb Depends | grep libncursesw >/dev/null || fail 'the .deb does not ask for curses'
throws_a_bottle unpacked/usr

throws_a_bottle kept/opt/flip
[ "$(find kept ! -type d | wc -l)" = 12 ] || fail "install placed: $(find kept ! -type d)"
[ -z "$(find stage ! -type d)" ] || fail "uninstall left: $(find stage ! -type d)"

quietly zsh -n "$prefix/share/zsh/site-functions/_bottleflip"
HOME=$work quietly fish --no-config -c "source '$prefix/share/fish/vendor_completions.d/bottleflip.fish'
    complete -C 'bottleflip run flip --set water.fi'"
grep -q '^water.fill=' log || fail 'fish completes no parameter'

# The manual's example, with the shared library and with the static.
gzip -dc unpacked/usr/share/man/man3/bottleflip.3.gz |
    sed -n '/^#include/,/^}/ { s/\\e/\\/g; p; }' >example.c
export PKG_CONFIG_PATH="$prefix/lib/pkgconfig"
eval "quietly cc -Wall -Wextra -Werror example.c $(pkg-config --cflags --libs bottleflip) -o shared"
eval "quietly cc -static example.c $(pkg-config --static --cflags --libs bottleflip) -o static"
LD_LIBRARY_PATH="$prefix/lib" ldd shared | grep "$prefix" >/dev/null || fail 'the example found no library'
# Unoptimised water is slow, so the example runs with the library of the main build.
LD_LIBRARY_PATH=$(dirname "$BOTTLEFLIP") ./shared >picture
[ "$(grep -c '<polygon' picture)" -gt 3 ] || fail 'the example drew no bottles'
echo 'installs: from the tarball, the .deb and a clone'
