#!/bin/sh
# Prints one hash of today's results, which must be the one in results.sha256 on every machine.
#   results.sh PROGRAM...     in an empty folder; PROGRAM may be several words, as "wine x.exe"
# After a change that is meant to move them, run `make pin`.
set -eu
scenes=$(dirname "$0")/../../src/scenario/builtin

# Landings, a swing, droplets and a sweep, then the start of each scene. Emulated arithmetic is
# slow, so they are short.
commands() {
    drop='flip --set throw.up=-1 --time 0.2'
    echo "run $drop --set water.droplets=50 --columns all"
    echo "run $drop --set water.model=balls"
    echo run toss --set water.droplets=30 --set world.integrator=verlet --set world.fps=60 --time 1
    echo run flip --set water.droplets=30 --set water.viscosity=5 --time 0.02 --droplets - \
        --force -o rows.csv
    echo sweep flip --set water.model=ice --vary throw.spin=8:12:2 --scatter throw.up=2% --throws 2
    for file in "$scenes"/*.ini; do
        coarse=$(awk '/^\[/ { section = substr($1, 2, length($1) - 2) }
            section ~ /^bottle/ && !seen[section]++ {
                printf " --set water%s.droplets=40", substr(section, 7) }' "$file")
        echo "run $(basename "$file" .ini)$coarse --time $([ -n "$coarse" ] && echo 0.03 || echo 0.3)"
    done
}

commands >commands.txt
while read -r command; do
    # shellcheck disable=SC2086 # several words
    "$@" $command 2>log </dev/null || {
        cat log >&2
        exit 1
    }
done <commands.txt >results.csv
sum=$(sha256sum <results.csv)
echo "${sum%% *}"
