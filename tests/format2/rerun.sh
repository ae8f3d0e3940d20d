#!/bin/sh
# The guard of format 2: reruns what release 2.0 recorded, and compares the bytes with its own.
#   rerun.sh PROGRAM...     in an empty folder; PROGRAM may be several words, as "wine x.exe"
# `make format2-hashes` makes SHA256SUMS again. That breaks every user's recording in format 2.
set -eu

"$@" sweep "$(dirname "$0")/drop.ini" --set water.model=ice --set world.fps=50 --set world.dt=0.02 \
    --set throw.up=-0.3 --set scene.length=0.8 --vary bottle.preset=330ml,500ml \
    --best throw.spin=-4:12 --scatter throw.height=2% --throws 2 --force -o best.csv \
    2>log </dev/null || {
    cat log >&2
    exit 1
}

# The rest is as for format 1. That script finds its files beside $0, which is this one.
# shellcheck source=tests/format1/rerun.sh
. "$(dirname "$0")/../format1/rerun.sh"
