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

# A low throw through its landing, a swing under another integrator, then the start of each scene.
# Emulated arithmetic is slow, so they are short.
runs() {
    echo flip --set water.droplets=50 --set throw.up=-1 --time 0.2
    echo flip --set water.droplets=30 --set throw.mode=swing --set world.integrator=verlet --time 0.1
    echo flip --set water.model=balls --set throw.up=-1 --time 0.2
    for file in "$root"/src/scenario/builtin/*.ini; do
        scene=$(basename "$file" .ini)
        [ "$scene" != flip ] || continue
        coarse=$("$BOTTLEFLIP" show "$scene" | awk '/^\[water/ { section = substr($1, 2, length($1) - 2) }
            /^droplets/ { printf " --set %s.droplets=40", section }')
        if [ -n "$coarse" ]; then
            echo "$scene$coarse" --time 0.03
        else
            echo "$scene" --time 0.3
        fi
    done
}

# same_bytes NAME COMMAND...: each run gives the same CSV with that program as with ours, and
# what each release stored gives that release's bytes.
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
    for format in 1 2; do
        sh "$root/tests/format$format/rerun.sh" "$@" || fail "$name does not rerun format $format"
    done
    echo "same bytes: $name"
}
