#!/bin/bash
# Installs MathTray for real in a fresh Debian root of each release, booted as a container.
#
#     sudo tools/install_trial/run.sh [bookworm] [trixie]
#
# It needs debootstrap and systemd-container. What it downloads is kept in $TRIAL_FOLDER.
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")
# shellcheck source=tools/install_trial/root.sh
source "$here/root.sh"

readonly FOLDER=${TRIAL_FOLDER:-/var/tmp/mathtray-trial}

stage() { inside /srv/clone/tools/install_trial/stages.sh "$1"; }

# For a stage that takes the container down, and with it any word of how it went.
stage_and_halt() {
    stage "$1" &>/dev/null || true
    timeout 120 tail --pid "$supervisor" --follow /dev/null ||
        { echo "FAILED: the container is still up after $1" && exit 1; }
    await_halt "$root"
    echo "ok      the station's user may ${1/_/ }"
}

try_release() {
    local base=$FOLDER/$1-base
    echo "== $1"
    make_root "$1" "$base" "$FOLDER/clone"
    rm -rf --one-file-system "$root"
    cp -a "$base" "$root"
    cp -a "$FOLDER/clone" "$root/srv/clone"
    boot "$root"
    for name in install service commands computer hub display upgrade failed_upgrades; do
        stage "$name"
    done
    stage upgrade_until_power_cut
    cut_power "$root"
    boot "$root"
    stage after_power_cut
    stage_and_halt restart
    boot "$root"
    stage uninstall
    stage_and_halt shut_down
    rm -rf --one-file-system "$root"
    echo "== $1 passed"
}

[[ $(id -u) == 0 ]] || { echo "This needs root." >&2 && exit 2; }
for tool in debootstrap systemd-nspawn; do
    command -v "$tool" >/dev/null ||
        { echo "First: apt install debootstrap systemd-container" >&2 && exit 2; }
done

# What is tried is the last commit.
rm -rf "$FOLDER/clone"
mkdir -p "$FOLDER/clone"
git -C "$here/../.." archive HEAD | tar -x -C "$FOLDER/clone"

trap 'cut_power "${root:-}"' EXIT
(($#)) || set -- bookworm trixie
for release in "$@"; do
    root=$FOLDER/$release
    try_release "$release"
done
