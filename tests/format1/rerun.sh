#!/bin/sh
# The guard of format 1: reruns what release 1.0 recorded, and compares the bytes with its own.
#   rerun.sh PROGRAM...     in an empty folder; PROGRAM may be several words, as "wine x.exe"
# SHA256SUMS was made by release 1.0 (commit f760fb6). Never change it, or the scenarios.
set -eu
here=$(dirname "$0")

run() {
    "$@" 2>log </dev/null || {
        cat log >&2
        exit 1
    }
}

for recording in "$here"/recordings/*.ini; do
    run "$@" run "$recording" >"$(basename "$recording" .ini).csv"
done
run "$@" run "$here/recordings/landing.ini" --force --droplets droplets.csv >/dev/null
run "$@" sweep "$here/drop.ini" --vary throw.spin=0:8:2 --scatter throw.height=2% --throws 2 \
    --force --each each.csv -o sweep.csv
sha256sum --quiet --check "$here/SHA256SUMS"
