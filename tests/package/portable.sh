#!/bin/bash
# One scenario gives the same bytes with another compiler, another C library, and on other processors.
#   portable.sh BUILD_FOLDER
. tests/package/common.sh

same_bytes clang "$1/clang/headless"
same_bytes musl "$1/musl/headless"
same_bytes aarch64 qemu-aarch64 "$1/aarch64/headless"
if [ "$(uname -m)" = x86_64 ]; then
    same_bytes 'x86-64 without AVX' qemu-x86_64 -cpu qemu64 "$BOTTLEFLIP"
fi

# These copies have no OpenMP.
quietly "$1/musl/headless" sweep flip --set water.model=ice --throws 2 --jobs 2
grep -q -- '--jobs has no effect' log || fail 'without OpenMP, --jobs is ignored in silence'
quietly "$1/musl/headless" run bounce --time 0.01 --threads 2
grep -q -- '--threads has no effect' log || fail 'without OpenMP, --threads is ignored in silence'
