#!/bin/sh
# Prints bottleflip.pc.
#   pkg-config.sh PREFIX INCLUDEDIR LIBDIR VERSION STATIC_LIBRARY_NEEDS
set -eu
prefix=$1

# A folder under the prefix is written relative to it, so that the installed tree can be moved.
folder() {
    case $1 in
    "$prefix"/*) printf '%s\n' "\${prefix}${1#"$prefix"}" ;;
    *) printf '%s\n' "$1" ;;
    esac | escape_spaces
}

escape_spaces() {
    sed 's/ /\\ /g'
}

cat <<END
prefix=$(printf '%s\n' "$prefix" | escape_spaces)
includedir=$(folder "$2")
libdir=$(folder "$3")

Name: bottleflip
Description: Rigid bodies, and bottles of sloshing water
Version: $4
Cflags: -I\${includedir}
Libs: -L\${libdir} -lbottleflip -lm
Libs.private: $5
END
