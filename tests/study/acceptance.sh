#!/bin/sh
# Holds a whole study to what it claims, with throws that it never made. See rules.mk.
set -eu
check=$1 case=$2
mkdir -p "$3"
cd "$3"
hand='--scatter throw.angle=8deg --scatter throw.spin=5% --scatter throw.up=0.1 --scatter throw.forward=0.1'
hand="$hand --scatter throw.height=0.02"

if [ "$case" = ribbed ]; then
    cat >ribbed.ini <<'END'
[bottle]
profile = 0 24mm, 8mm 31mm, 30mm 31mm, 36mm 28mm, 42mm 31mm, 56mm 31mm, 62mm 28mm, 68mm 31mm, \
    82mm 31mm, 88mm 28mm, 94mm 31mm, 140mm 31mm, 175mm 22mm, 198mm 13mm, 222mm 13mm
mass = 14 g
cap_mass = 5 g
END
else
    printf '[bottle]\npreset = %s\n' "$case" >"$case.ini"
fi
bottleflip study "$case.ini" -o "$case" --resume
cd "$case"

# sweep FILE OPTION...: of the best throw, with a seed that no study uses
sweep() {
    file=$1
    shift
    bottleflip sweep best.ini --set world.seed=777 "$@" -o "$file" --resume 2>log || { cat log; exit 1; }
}

# column NAME FILE
column() {
    awk -F, -v name="$1" 'NR == 1 { while ($++at != name && at < NF); next } { print $at }' "$2"
}

# shellcheck disable=SC2086 # $hand is several words
sweep fresh.csv $hand --throws 400
fresh=$(column rate fresh.csv)
if [ "$check" = check-study ]; then
    awk -F, -v fresh="$fresh" -v name="$case" '$1 == "rate" {
        printf "%s: stated %.3f (%.3f to %.3f); 400 fresh throws give %.3f\n", name, $2, $3, $4, fresh
        exit !($3 <= fresh && fresh <= $4) }' summary.csv
    exit
fi

# A grid over the study's own ranges. Its throws that come down near upright race in two rounds at
# 200 droplets. The four best race again in the study's own water, each at five angles, and the
# winners meet the same 400 throws as the study's.
range() {
    grep -o -- "--best throw.$1=[^ ]*" index.html | head -n 1 | sed "s/--best/--vary/; s/\$/:$2/"
}
# shellcheck disable=SC2046 # each range is two words
sweep grid.csv --set water.droplets=200 $(range angle 6) $(range spin 7) $(range up 13) $(range forward 4)
awk -F, 'NR > 1 && $11 > 6.05 && $11 < 6.4 {
    printf "--set throw.angle=%srad --set throw.spin=%s --set throw.up=%s --set throw.forward=%s\n",
        $1, $2, $3, $4 }' grid.csv >round0

# race FROM TO KEPT OPTION...
race() {
    from=$1 to=$2 kept=$3 count=0
    shift 3
    while read -r throw; do
        count=$((count + 1))
        # shellcheck disable=SC2086 # these are several words
        sweep "$to-$count.csv" $throw $hand "$@"
        echo "$(column rate "$to-$count.csv") $throw"
    done <"$from" >"$to.rates"
    sort -rn "$to.rates" | head -n "$kept" | cut -d' ' -f2- >"$to"
}
race round0 round1 24 --set water.droplets=200 --set world.seed=778 --throws 16
race round1 round2 4 --set water.droplets=200 --set world.seed=779 --throws 80
awk '{ angle = substr($2, 13); for (off = -2; off <= 2; off++) {
    $2 = "throw.angle=" (angle + 0.07 * off) "rad"; print } }' round2 >aimed
race aimed round3 2 --set world.seed=780 --throws 60
race round3 round4 1 --throws 400
sort -rn round4.rates | awk -v fresh="$fresh" -v name="$case" 'NR == 1 { best = $1 } { print }
    END { printf "%s: the study lands %.3f, and the best of the grid %.3f\n", name, fresh, best
          exit !(NR > 0 && best < fresh + 0.05) }'
