#!/bin/sh
# A file that says `format = 1` and `base = NAME` gives release 1.0's bytes, though the built-in
# scene has changed since.
#   bases.sh PROGRAM     in an empty folder
# bases.sha256 was made by release 1.0 (commit f760fb6). Never change it, or these runs.
set -eu
sums=$(dirname "$0")/bases.sha256

while read -r _ table; do
    scene=${table%.csv}
    printf '[scene]\nformat = 1\nbase = %s\n' "$scene" >"$scene.ini"
    coarse=$("$1" show "$scene.ini" | awk '/^\[water/ { section = substr($1, 2, length($1) - 2) }
        /^droplets/ { printf " --set %s.droplets=40", section }')
    # shellcheck disable=SC2086 # several words
    "$1" run "$scene.ini" $coarse --columns all --time 0.15 >"$table"
done <"$sums"
sha256sum --quiet --check "$sums"
