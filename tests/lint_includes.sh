#!/bin/sh
# Holds the source to the layering of docs/architecture.md. Run from the project's root.
set -eu

# What each folder of src may include, besides itself.
may_include() {
    case $1 in
    base) ;;
    physics) echo base ;;
    platform) echo base ;;
    text) echo base platform ;;
    video) echo base platform text ;;
    table) echo base platform text video ;;
    scenario) echo base physics platform text ;;
    draw) echo base physics text scenario ;;
    session) echo base physics platform text table scenario ;;
    api) echo base physics text scenario session ;;
    game) echo base physics text scenario session draw ;;
    figure) echo base physics platform text video table scenario session draw ;;
    study) echo base physics platform text video table scenario session draw ;;
    tui) echo base physics platform text table scenario session draw game study ;;
    cli) echo base physics platform text video table scenario session draw figure game study tui ;;
    esac
}

# Prints each line of the given folder's C files that matches a pattern, with the rule it breaks.
forbid() {
    grep -rnE --include='*.[ch]' "$2" "$1" | sed "s|\$|    <- $3|"
}

# The module that a file of tui belongs to: mostly a header, with the source file of its name.
tui_module() {
    case ${1%.?} in
    tui/layout | tui/loop) echo tui/app ;;
    tui/live_recording) echo tui/playback ;;
    tui/keys/*) echo tui/keys ;;
    tui/dialogs/*) if [ -f "src/${1%.?}.h" ]; then echo "${1%.?}"; else echo tui/dialogs/dialogs; fi ;;
    *) echo "${1%.?}" ;;
    esac
}

# Calls in tui point one way, and only its top knows the whole app.
tui_faults() {
    (cd src && grep -r '^#include "tui/' tui) | sed 's|:#include "| |; s|".*||' |
        while read -r file header; do
            echo "$(tui_module "$file") $(tui_module "$header")"
        done | { tsort >/dev/null; } 2>&1 | sed 's|$|    <- the modules of tui form a circle|'
    forbid src/tui 'struct app[^_]|"tui/app' "only the top of tui knows the app" |
        sed -E '\#^src/tui/((app|app_state|layout|loop)\.|keys/)#d'
}

faults() {
    folders=$(cd src && for folder in */; do echo "${folder%/}"; done)
    for folder in $folders; do
        allowed=" $folder $(may_include "$folder") "
        for other in $folders; do
            case $allowed in
            *" $other "*) ;;
            *) forbid "src/$folder" "#include \"$other/" "$folder may not include $other" ;;
            esac
        done
        [ "$folder" = tui ] || forbid "src/$folder" '#include <.*curses' "only tui uses curses"
    done
    for folder in base physics; do
        forbid src/$folder '(^|[^_[:alnum:]>.])(f?printf|f?puts|fopen|exit|abort|getenv|time|clock|rand)\(' \
            "the physics has no I/O, clock or exit"
    done
    for folder in base physics scenario session; do
        forbid src/$folder '^[^*"]*[^_[:alnum:]>.*"](a?(sin|cos|tan)h?|atan2|exp|log|pow|cbrt|hypot)f?\(' \
            "results may use only the functions of base/maths.h"
    done
    tui_faults
    find src tests -type f | sed 's|/[^/]*$||' | sort | uniq -c |
        awk '$1 > 30 { print $2 " holds " $1 " files    <- the limit is 30" }'
}

found=$(faults)
if [ -n "$found" ]; then
    echo "$found"
    exit 1
fi
