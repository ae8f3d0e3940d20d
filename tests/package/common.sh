# shellcheck shell=bash
# Sourced by each check, which then works in an empty folder that is removed afterwards.
set -euo pipefail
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

# same_bytes NAME COMMAND...: that program gives today's results, to the byte.
same_bytes() {
    name=$1
    shift
    sh "$root/tests/format/results.sh" "$@" >sum || fail "$name does not run"
    cmp -s sum "$root/tests/format/results.sha256" || fail "$name gives other bytes"
    echo "same bytes: $name"
}
