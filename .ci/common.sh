# What the scripts in this folder share. Sourcing it moves to the root of the checkout.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

checkout=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

export PIP_DISABLE_PIP_VERSION_CHECK=1
export EXABOT_REQUIRE_LIVE=1
if [[ -d ../shared/screens ]]; then
    export EXABOT_REFERENCE_DATA=${EXABOT_REFERENCE_DATA:-$(realpath ../shared)}
fi
unset DISPLAY WAYLAND_DISPLAY

step() {
    printf '\n== %s (at %d s)\n' "$1" "$SECONDS"
}

install_system_packages() {
    local packages=(xvfb xdotool sgt-puzzles libxcb-randr0 libxcb-render0 libxcb-shm0 libxcb-xfixes0)
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
    if dpkg --status "${packages[@]}" &>/dev/null; then
        return
    fi
    if ((EUID != 0)); then
        apt=(sudo "${apt[@]}")
    fi
    "${apt[@]}" update
    "${apt[@]}" install --no-install-recommends "${packages[@]}" >/dev/null
}

# Installs a wheel or a URL away from the checkout, and uses it as a stranger would.
try_install() (
    cd "$scratch"
    python3 -m venv stranger
    stranger/bin/python -m pip install --quiet "$1"
    stranger/bin/exabot demo
    stranger/bin/exabot recognize "$checkout/fixtures/solitaire/deal-1920x1080.png"
)
