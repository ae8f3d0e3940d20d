#!/bin/sh
# Holds the source to the layering of docs/architecture.md. Run from the project's root.
set -eu

# What each folder of src may include, besides itself.
may_include() {
    case $1 in
    core) ;;
    platform) echo core ;;
    text) echo core platform ;;
    scenario) echo core platform text ;;
    draw) echo core text ;;
    data) echo core platform text scenario draw ;;
    api) echo core text scenario ;;
    game) echo core text scenario draw ;;
    study) echo core platform text scenario draw data ;;
    tui) echo core platform text scenario draw data game study ;;
    cli) echo core platform text scenario draw data game study tui ;;
    esac
}

# Prints each line of the given folder's C files that matches a pattern, with the rule it breaks.
forbid() {
    grep -rnE --include='*.[ch]' "$2" "$1" | sed "s|\$|    <- $3|"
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
    forbid src/core '(^|[^_[:alnum:]>.])(f?printf|f?puts|fopen|exit|abort|getenv|time|clock|rand)\(' \
        "the core has no I/O, clock or exit"
    for folder in core scenario; do
        forbid src/$folder '^[^*"]*[^_[:alnum:]>.*"](a?(sin|cos|tan)h?|atan2|exp|log|pow|cbrt|hypot)f?\(' \
            "results may use only the functions of core/maths.h"
    done
}

found=$(faults)
if [ -n "$found" ]; then
    echo "$found"
    exit 1
fi
