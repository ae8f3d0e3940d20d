#!/bin/sh
# Prints each scenario file as a row of the table in open.c. They go in as numbers, since a
# string would need escaping, and C promises only 4095 characters in one.
set -e
for file in "$@"; do
    printf '{"%s", (const unsigned char[]){\n' "$(basename "$file" .ini)"
    od -A n -v -t u1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    printf '0}},\n'
done
