#!/bin/sh
# Makes a Debian package of the tree installed in STAGE/root.
#   deb.sh STAGE VERSION OUTPUT_FOLDER
set -eu
umask 022
stage=$1 version=$2 output=$3
root=$stage/root
documents=$root/usr/share/doc/bottleflip

mkdir -p "$root/DEBIAN" "$documents" "$stage/debian"
cp -R docs "$documents"
[ ! -e README.md ] || cp README.md "$documents"
find "$documents" -type f \( -name '*.[ch]' -o -name '*.mk' -o -name '*.sh' \) -delete
cp LICENSE "$documents/copyright"
chmod -R u=rwX,go=rX "$documents"
gzip -9n "$root"/usr/share/man/man*/*
strip --strip-unneeded -R .comment "$root/usr/bin/bottleflip" "$root"/usr/lib/*/libbottleflip.so.*
strip --strip-debug "$root"/usr/lib/*/libbottleflip.a

# dpkg-shlibdeps names the packages that the binaries load. It insists on a debian/control.
: >"$stage/debian/control"
depends=$(cd "$stage" && dpkg-shlibdeps -O root/usr/bin/bottleflip root/usr/lib/*/libbottleflip.so.*)

echo 'activate-noawait ldconfig' >"$root/DEBIAN/triggers"
(cd "$root" && find usr -type f -exec md5sum {} + | sort -k 2) >"$root/DEBIAN/md5sums"
cat >"$root/DEBIAN/control" <<END
Package: bottleflip
Version: $version
Architecture: $(dpkg --print-architecture)
Maintainer: The bottleflip authors
Installed-Size: $(du -sk "$root/usr" | cut -f 1)
Depends: ${depends#shlibs:Depends=}
Recommends: gnuplot-nox | gnuplot
Suggests: ffmpeg, parallel
Section: science
Priority: optional
Description: water-bottle physics laboratory for the terminal
 Throws a bottle of simulated water, sweeps its parameters to find the throws
 that land, and fits the simulation to measurements. Includes the scenes of a
 first mechanics course, and the engine as the C library libbottleflip.
END
dpkg-deb --root-owner-group --build "$root" "$output"
