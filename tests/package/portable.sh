#!/bin/sh
# One scenario gives the same bytes with another compiler and on other processors.
#   portable.sh BUILD_FOLDER
. tests/package/common.sh

same_bytes clang "$1/clang/headless"
same_bytes aarch64 qemu-aarch64 "$1/aarch64/headless"
if [ "$(uname -m)" = x86_64 ]; then
    same_bytes 'x86-64 without AVX' qemu-x86_64 -cpu qemu64 "$BOTTLEFLIP"
fi
