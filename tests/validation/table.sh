#!/bin/sh
# table.sh FILE...   joins the cases' rows into one Markdown table, and counts the results.
# It exits with 1 if a row is not as its case claims: see report.h.
set -eu

printf '| %-58s | %9s | %9s | %9s | %-13s | %-6s |\n' Case Reference Ours Error Target Result
echo '|------------------------------------------------------------|----------:|----------:|----------:|---------------|--------|'
awk -F ' *[|] *' '
    { print; count[$7]++ }
    END {
        targets = count["pass"] + count["miss"] + count["FAIL"] + count["STALE"]
        printf "\n%d of %d targets are met. Known misses: %d.\n",
            count["pass"] + count["STALE"], targets, count["miss"]
        if (count["FAIL"]) printf "Rows that must pass, and FAIL: %d.\n", count["FAIL"]
        if (count["STALE"]) printf "Known misses that now pass, and need MUST_PASS: %d.\n", count["STALE"]
        exit count["FAIL"] + count["STALE"] > 0
    }' "$@"
