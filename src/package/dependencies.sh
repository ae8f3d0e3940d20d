#!/bin/sh
# Finds what is missing for building or testing, and how this system would install it.
#   dependencies.sh install GROUP...   installs it, saying so
#   dependencies.sh check GROUP...     installs nothing: prints the command
# A GROUP is "build", "test", "deb", "windows", or "ci" for all of those and what .ci/run adds.
# Both fail only if something essential is still missing.
set -eu

CC=${CC:-cc}
PKG_CONFIG=${PKG_CONFIG:-pkg-config}

# The program builds without an optional library, and says so when it is needed.
#   need     group  essential  apt              dnf                 pacman    brew      MSYS2
PACKAGES='
compiler     build  yes  gcc,libc6-dev    gcc                 gcc       gcc       gcc
pkg-config   build  yes  pkg-config       pkgconf-pkg-config  pkgconf   pkgconf   pkgconf
ncursesw     build  yes  libncurses-dev   ncurses-devel       ncurses   ncurses   pdcurses
cminpack     build  no   libcminpack-dev  cminpack-devel      cminpack  cminpack  cminpack
check        test   yes  check            check-devel         check     check     check
vterm        test   yes  libvterm-dev     libvterm-devel      libvterm  libvterm  libvterm
gnuplot      test   yes  gnuplot-nox      gnuplot             gnuplot   gnuplot   gnuplot
ffmpeg       test   yes  ffmpeg           ffmpeg-free         ffmpeg    ffmpeg    ffmpeg
python3      test   yes  python3          python3             python    python    python
tmux         test   yes  tmux             tmux                tmux      tmux      -
parallel     test   yes  parallel         parallel            parallel  parallel  -
'
# Packaging and CI are done on Debian. Elsewhere, a package is taken to bear its program's name.
DEBIAN_PACKAGES="
dpkg-shlibdeps         deb      yes  dpkg-dev
${MINGW:-x86_64-w64-mingw32}-gcc  windows  yes  gcc-mingw-w64-x86-64-win32
zip                    windows  yes  zip
unzip                  ci       yes  unzip
git                    ci       yes  git
wine                   ci       yes  wine,wine64
clang                  ci       yes  clang
clang-format           ci       yes  clang-format
clang-tidy             ci       yes  clang-tidy
aarch64-linux-gnu-gcc  ci       yes  gcc-aarch64-linux-gnu,libc6-dev-arm64-cross
musl-gcc               ci       yes  musl-tools
qemu-aarch64           ci       yes  qemu-user
mandoc                 ci       yes  mandoc
shellcheck             ci       yes  shellcheck
zsh                    ci       yes  zsh
fish                   ci       yes  fish
"

has_program() {
    command -v "$1" >/dev/null 2>&1
}

# CC may hold several words, as in "ccache gcc".
has_header() {
    # shellcheck disable=SC2086
    printf '#include <%s>\n' "$1" | $CC ${CPPFLAGS:-} -E -x c - >/dev/null 2>&1
}

has_library() {
    $PKG_CONFIG --exists "$1" 2>/dev/null
}

# MSYS2 may have an ncurses too, but the Windows program is built on PDCurses.
has_curses() {
    if [ "$manager" = msys2 ]; then
        has_header pdcurses.h
    else
        has_library ncursesw || has_header curses.h || has_header pdcurses.h
    fi
}

is_present() {
    case $1 in
    compiler) has_header stdio.h ;;
    pkg-config) $PKG_CONFIG --version >/dev/null 2>&1 ;;
    ncursesw) has_curses ;;
    cminpack | check | vterm) has_library "$1" ;;
    *) has_program "$1" ;;
    esac
}

find_manager() {
    if [ -n "${MINGW_PACKAGE_PREFIX:-}" ]; then
        echo msys2
        return
    fi
    for candidate in apt-get dnf pacman brew; do
        if has_program $candidate; then
            echo $candidate
            return
        fi
    done
}

# Prints the packages that are missing, each after a space. With "yes", only the essential ones.
missing_packages() {
    echo "$PACKAGES$DEBIAN_PACKAGES" | while read -r need group essential apt dnf pacman brew msys2; do
        [ -n "$need" ] || continue
        case " $groups " in *" $group "* | *" ci "*) ;; *) continue ;; esac
        if [ "$essential" != "${1:-$essential}" ] || is_present "$need"; then
            continue
        fi
        case $manager in
        apt-get) printf ' %s' "$apt" | tr , ' ' ;;
        dnf) printf ' %s' "${dnf:-$need}" ;;
        pacman) printf ' %s' "${pacman:-$need}" ;;
        brew) printf ' %s' "${brew:-$need}" ;;
        msys2) [ "$msys2" = - ] || printf ' %s' "$MINGW_PACKAGE_PREFIX-${msys2:-$need}" ;;
        *) printf ' %s' "$need" ;;
        esac
    done
}

# What makes the package manager's command run as root, if it has to.
find_sudo() {
    if [ "$manager" = brew ] || [ "$manager" = msys2 ] || [ "$(id -u)" = 0 ]; then
        return
    elif has_program doas && ! has_program sudo; then
        echo 'doas '
    else
        echo 'sudo '
    fi
}

install_command() {
    case $manager in
    apt-get) echo "${sudo}apt-get install -y --no-install-recommends$1" ;;
    dnf) echo "${sudo}dnf install -y$1" ;;
    pacman | msys2) echo "${sudo}pacman -S --needed --noconfirm$1" ;;
    brew) echo "brew install$1" ;;
    esac
}

explain() {
    if [ -n "$manager" ]; then
        printf '%s Install with:\n    %s\n' "$1" "$(install_command "$2")"
    else
        echo "$1 Install these with your package manager:$2"
    fi
} >&2

run_install() {
    echo "Installing what is missing: $(install_command "$1")" >&2
    sh -c "$(install_command "$1")"
}

install_missing() {
    wanted=$(missing_packages)
    if [ -z "$wanted" ] || [ -z "$manager" ]; then
        return
    fi
    if [ "$manager" = apt-get ]; then
        # A fresh system has no package lists, and stale ones name files that are gone.
        echo "Some packages are missing. Refreshing the lists: ${sudo}apt-get update" >&2
        $sudo apt-get update -qq || true
    fi
    # One optional package that this system lacks must not keep the others out.
    essential=$(missing_packages yes)
    if ! run_install "$wanted" && [ -n "$essential" ] && [ "$essential" != "$wanted" ]; then
        run_install "$essential" || true
    fi
}

report_missing() {
    if [ -n "$(missing_packages yes)" ]; then
        explain "Some packages that bottleflip needs are missing." "$(missing_packages)"
        exit 1
    elif [ -n "$(missing_packages no)" ]; then
        explain "Building without cminpack, which only 'bottleflip fit' needs." "$(missing_packages no)"
    fi
}

action=${1:-}
[ $# -gt 0 ] && shift
groups=$*
manager=$(find_manager)
sudo=$(find_sudo)

case $action in
install) install_missing ;;
check) ;;
*)
    echo "usage: dependencies.sh install|check [build] [test] [deb] [windows] [ci]" >&2
    exit 2
    ;;
esac
report_missing
