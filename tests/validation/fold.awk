# Makes the output of table.sh short enough for docs/validation.md. Rows with no target are left out.
# Rows that differ only in their numbers, and have the same target and result, become one row that
# gives each number's range.
BEGIN {
    FS = " *[|] *"
    NUMBER = "[0-9]+([.][0-9]+)?"
    print "| Case | Ours | Target | Result |\n|---|--:|---|---|"
}

function widen(slot, value) {
    if (!(slot in low) || value + 0 < low[slot] + 0) low[slot] = value
    if (!(slot in high) || value + 0 > high[slot] + 0) high[slot] = value
}

function range(slot) {
    return low[slot] == high[slot] ? low[slot] : low[slot] " to " high[slot]
}

NR > 2 && $6 != "" {
    name = $2
    gsub(NUMBER, "#", name)
    key = name FS $6 FS $7
    if (!(key in group)) {
        group[key] = ++groups
        names[groups] = name
        endings[groups] = ($6 ~ /^within/ ? ($5 ~ /%/ ? " % off" : " off") : "") " | " $6 " | " $7 " |"
    }
    rest = $2
    for (i = 1; match(rest, NUMBER); i++) {
        widen(group[key] SUBSEP i, substr(rest, RSTART, RLENGTH))
        rest = substr(rest, RSTART + RLENGTH)
    }
    ours = $6 ~ /^within/ ? $5 : $4
    sub(/ %/, "", ours)
    widen(group[key], ours)
}

/^[^|]/ { totals = totals "\n" $0 }

END {
    for (g = 1; g <= groups; g++) {
        for (i = 1; sub(/#/, range(g SUBSEP i), names[g]); i++) {}
        print "| " names[g] " | " range(g) endings[g]
    }
    print totals
}
