# shellcheck shell=sh
# Sourced by each check, which then works in an empty folder that is removed afterwards.
set -eu
root=$PWD
work=$(mktemp -d)
tidy_up() { :; }
trap 'tidy_up; cd /; rm -rf "$work"' EXIT
trap 'exit 1' INT TERM
cd "$work"

fail() {
    echo "$0: $*" >&2
    exit 1
}

# Shows the command's output only if it fails.
quietly() {
    "$@" >"$work/log" 2>&1 || {
        cat "$work/log" >&2
        fail "failed: $*"
    }
}

# A flip to its verdict, in both modes and under another integrator, then the start of each scene.
runs() {
    echo flip --set water.droplets=100
    echo flip --set water.droplets=100 --set throw.mode=swing --set world.integrator=verlet --time 0.4
    for file in "$root"/src/scenario/builtin/*.ini; do
        scene=$(basename "$file" .ini)
        if "$BOTTLEFLIP" show "$scene" | grep -q '^model *= *fluid'; then
            echo "$scene" --set water.droplets=100 --time 0.1
        else
            echo "$scene" --time 0.5
        fi
    done
}

# same_bytes NAME COMMAND...: each run gives the same CSV with that program as with ours.
same_bytes() {
    name=$1
    shift
    runs | while read -r run; do
        # shellcheck disable=SC2086 # a run is several words
        quietly "$BOTTLEFLIP" run $run --force -o ours.csv
        # shellcheck disable=SC2086
        "$@" run $run >theirs.csv 2>log </dev/null || fail "$name: run $run: $(cat log)"
        cmp ours.csv theirs.csv || fail "$name gives other bytes for: run $run"
    done
    echo "same bytes: $name"
}
