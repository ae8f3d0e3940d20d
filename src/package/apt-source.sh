#!/bin/sh
# Unpacks a Debian package's upstream source into a new FOLDER. It asks the archives that apt is
# set up for, but keeps its lists apart, so it needs no root and changes nothing in the system.
#   apt-source.sh PACKAGE FOLDER
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work/lists/partial" "$work/none" "$work/source"

# shellcheck disable=SC2016 # apt's own variables
apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
    'Identifier: Packages' | grep -E ' [a-z]+ (main|universe)$' | sort -u >"$work/sources.list"

own_apt() {
    apt-get -qq -o Dir::Etc::SourceList="$work/sources.list" -o Dir::Etc::SourceParts="$work/none" \
        -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work" -o Acquire::Languages=none "$@"
}
own_apt update
(cd "$work" && own_apt source --tar-only "$1")
tar -xf "$work"/*.orig.tar.* -C "$work/source" --strip-components=1
mv "$work/source" "$2"
