#!/bin/bash
# The recipe for GNU parallel in docs/sweeps.md gives what one sweep gives.
. tests/package/common.sh

PATH=$(dirname "$BOTTLEFLIP"):$PATH
export PARALLEL_HOME="$work"

# As printed, but on a coarser grid of coarser water.
awk '/^#+ GNU parallel/ { found = 1 } found && /^```/ { if (inside++) exit; next } inside' \
    "$root/docs/sweeps.md" | sed 's/:21/:3/g; s/droplets=200/droplets=60/' >recipe.sh
quietly bash -eo pipefail recipe.sh

sed -e ':join' -e '/\\$/ { N; s/\\\n//; b join; }' recipe.sh |
    sed -n 's/^parallel.* bottleflip sweep/bottleflip sweep/; s/--shard.*/-o whole.csv/p' >whole.sh
quietly bash -eo pipefail whole.sh
cmp whole.csv map.csv || fail 'the merged shards differ from the whole sweep'
echo 'GNU parallel: the recipe gives the whole sweep'
