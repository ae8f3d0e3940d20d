#!/bin/sh
# publish.sh RESULTS_FOLDER CASE...   puts the short table and the figures into docs/validation.md.
set -eu

here=$(dirname "$0")
page=docs/validation.md
results=$1
shift
for name; do
    set -- "$@" "$results/$name.txt"
    shift
done

sh "$here/table.sh" "$@" >"$results/table.md"
mkdir -p docs/figures
gnuplot -c "$here/figures.gp" "$results" docs/figures
{
    sed '/^<!-- table/q' "$page"
    awk -f "$here/fold.awk" "$results/table.md"
    sed -n '/^<!-- end of table/,$p' "$page"
} >"$results/page.md"
cp "$results/page.md" "$page"
