# What the scripts in this folder share. Sourcing it moves to the root of the checkout.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

checkout=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

export PIP_DISABLE_PIP_VERSION_CHECK=1
if [[ -d ../shared/screens ]]; then
    export EXABOT_REFERENCE_DATA=${EXABOT_REFERENCE_DATA:-$(realpath ../shared)}
fi
unset DISPLAY WAYLAND_DISPLAY PYTHONPATH

# These come only as source, but are pure Python: they need no compiler.
source_only=(pyautogui mouseinfo pygetwindow pyrect pyscreeze pytweening)

x11_packages=(xvfb libxcb-randr0 libxcb-render0 libxcb-shm0 libxcb-xfixes0)
test_packages=("${x11_packages[@]}" xdotool sgt-puzzles mutter xwayland dbus libgl1-mesa-dri)
wine_packages=("${x11_packages[@]}" wine wine64 binutils)

announce() {
    printf '\n== %s (at %d s)\n' "$1" "$SECONDS"
}

fail() {
    echo "$1" >&2
    exit 1
}

install_packages() {
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=600)
    if dpkg --status "$@" &>/dev/null; then
        return
    fi
    if ((EUID != 0)); then
        apt=(sudo "${apt[@]}")
    fi
    "${apt[@]}" update
    "${apt[@]}" install --no-install-recommends "$@" >/dev/null
}

require_micromamba() {
    command -v micromamba >/dev/null ||
        fail "micromamba is missing. It fetches the Windows Python that runs under Wine: install it."
}

# Sets DISPLAY to a new Xvfb, which the caller ends with `kill $xvfb`.
start_display() {
    Xvfb -displayfd 3 -screen 0 1920x1080x24 -noreset -nolisten tcp \
        3>"$scratch/display" &>/dev/null &
    xvfb=$!
    until [[ -s $scratch/display ]]; do
        kill -0 $xvfb
        sleep 0.1
    done
    export DISPLAY=:$(<"$scratch/display")
    rm "$scratch/display"
}
