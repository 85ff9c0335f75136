# What the scripts in this folder share. Sourcing it moves to the root of the checkout.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

checkout=$PWD
scratch=$(mktemp -d)
stranger=$scratch/stranger/bin
trap 'wait; rm -rf "$scratch"' EXIT

export PIP_DISABLE_PIP_VERSION_CHECK=1 EXABOT_REQUIRE_LIVE=1
if [[ -d ../shared/screens ]]; then
    export EXABOT_REFERENCE_DATA=${EXABOT_REFERENCE_DATA:-$(realpath ../shared)}
fi
unset DISPLAY WAYLAND_DISPLAY PYTHONPATH PYTHONDONTWRITEBYTECODE

# These come only as source, but are pure Python: they need no compiler.
source_only=(pyautogui mouseinfo pygetwindow pyrect pyscreeze pytweening)

x11_packages=(xvfb libxcb-randr0 libxcb-render0 libxcb-shm0 libxcb-xfixes0)
test_packages=("${x11_packages[@]}" xdotool openbox xterm sgt-puzzles gnome-taquin)
test_packages+=(mutter xwayland dbus libgl1-mesa-dri chromium chromium-driver)
wine_packages=("${x11_packages[@]}" wine wine64 binutils)

announce() {
    printf '\n== %s (at %d s)\n' "$1" "$SECONDS"
}

fail() {
    echo "$1" >&2
    exit 1
}

# Runs one command beside the script, which `await_background` then prints and judges.
in_background() {
    "$@" &>"$scratch/background.log" &
    background=$!
}

await_background() {
    local status=0
    wait $background || status=$?
    cat "$scratch/background.log"
    return $status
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
        fail "micromamba is missing. It fetches actionlint, and the Python that runs under Wine: install it."
}

# Installs a wheel or a URL away from the checkout, and uses it as a stranger would.
try_install() (
    cd "$scratch"
    python3 -m venv stranger
    "$stranger/pip" install --quiet "$1"
    "$stranger/exabot" demo
    "$stranger/exabot" recognize "$checkout/fixtures/solitaire/deal-1920x1080.png"
)
