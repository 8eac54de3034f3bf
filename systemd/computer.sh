#!/bin/bash
# The station's jobs that need root. mathtray-computer@.service runs them.
set -euo pipefail

readonly ROOT=${MATHTRAY_ROOT:-}
readonly PROFILE=mathtray-hotspot
# The name and the password, a line each. While the hotspot is off they wait in "hotspot.off", so
# that tablets which have joined once can join again.
readonly SECRET=$ROOT/etc/mathtray/hotspot

new_password() {
    # Children copy it from the screen, so no character looks like another.
    head -c 1024 /dev/urandom | LC_ALL=C tr -dc 'abcdefghjkmnpqrstuvwxyz23456789' | cut -c1-12
}

hotspot_on() {
    local device name password=
    device=$(nmcli --terse --fields TYPE,DEVICE device status | sed -n 's/^wifi://p' | sed -n 1p)
    hotspot_off
    name=$(uname -n | cut -d. -f1 | cut -c1-32)
    [[ ! -e $SECRET.off ]] || password=$(sed -n 2p "$SECRET.off")
    ((${#password} >= 8)) || password=$(new_password)
    (umask 027 && printf '%s\n' "$name" "$password" >"$SECRET")
    chgrp mathtray "$SECRET"

    trap hotspot_off EXIT
    # The Pi's Wi-Fi chip fails as an access point with PMF on. The routing rule keeps tablets off
    # any network that the station's cable leads to.
    nmcli connection add type wifi con-name "$PROFILE" ifname "${device:?There is no Wi-Fi.}" \
        ssid "$name" connection.autoconnect no connection.autoconnect-priority 999 \
        wifi.mode ap wifi.band bg wifi-sec.key-mgmt wpa-psk wifi-sec.psk "$password" \
        wifi-sec.proto rsn wifi-sec.pairwise ccmp wifi-sec.group ccmp wifi-sec.pmf disable \
        ipv4.method shared ipv6.method disabled \
        ipv4.routing-rules "priority 100 from 0.0.0.0/0 iif $device type prohibit"
    nmcli --wait 15 connection up "$PROFILE"
    # Only a hotspot that works may come back after a restart.
    nmcli connection modify "$PROFILE" connection.autoconnect yes
    trap - EXIT
}

hotspot_off() {
    local profiles
    profiles=$(nmcli --terse --fields NAME connection show)
    if grep -qx "$PROFILE" <<<"$profiles"; then
        nmcli --wait 5 connection delete "$PROFILE"
    fi
    [[ ! -e $SECRET ]] || mv "$SECRET" "$SECRET.off"
}

# timedatectl refuses while network time is on, and turning that off and on again undoes a move
# backwards. So it stays on, and corrects the clock if a network ever comes.
set_clock() {
    local last_known=$ROOT/var/lib/systemd/timesync/clock
    date --set "@$1"
    # A Pi starts from whichever of these it has.
    [[ ! -e $last_known ]] || touch "$last_known"
    ! command -v fake-hwclock >/dev/null || fake-hwclock save force
    [[ ! -e $ROOT/dev/rtc0 ]] || hwclock --systohc
}

case ${1:-} in
hotspot-on) hotspot_on ;;
hotspot-off) hotspot_off ;;
clock-*) set_clock "${1#clock-}" ;;
*) echo "Give a job: hotspot-on, hotspot-off or clock-SECONDS." >&2 && exit 2 ;;
esac
# The next thing may be the switch at the wall.
sync --file-system "$ROOT/etc"
