#!/bin/sh
# table.sh FILE...   joins the cases' rows into one Markdown table, and counts the results.
set -eu

printf '| %-58s | %9s | %9s | %9s | %-13s | %-6s |\n' Case Reference Ours Error Target Result
echo '|------------------------------------------------------------|----------:|----------:|----------:|---------------|--------|'
awk '{ print } /\| pass +\|$/ { passed++ } /\| FAIL +\|$/ { failed++ }
    END { printf "\n%d of %d targets are met.\n", passed, passed + failed }' "$@"
