#!/bin/bash
# Removes the program and its units. The data stays, with the user who owns it.
set -euo pipefail
# shellcheck source=systemd/releases.sh
source "$(dirname "$(readlink -f "$0")")/releases.sh"

(($# == 0)) || fail "Usage: sudo systemd/uninstall.sh"
need_root
take_lock --wait 3
tidy_up
release=$(release_in_use)
[[ -n $release ]] || fail "MathTray is not installed."

if [[ -e $ROOT/etc/mathtray/hotspot ]]; then
    systemctl start mathtray-computer@hotspot-off.service ||
        say "The hotspot is still on. To remove it: sudo nmcli connection delete mathtray-hotspot"
fi
give_back_screen
stop_unit mathtray.service
change_release "$release" ""
rm -rf "$PROGRAM" "$ROOT/etc/mathtray"
flush
say "MathTray is uninstalled. Its data is still in $DATA, where installing it again will find it."
