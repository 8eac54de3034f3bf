#!/bin/bash
# Shows the station in Chromium. When this ends, so does cage, and systemd starts both again.
set -euo pipefail

readonly STATION=http://127.0.0.1/

# A Pi always offers its headphone socket, used or not, so anything that was plugged in comes first.
choose_speaker() {
    local speakers kind speaker
    speakers=$(timeout 10 pactl list short sinks | cut -f2) || return 0
    for kind in ${SOUND:-} usb hdmi ""; do
        if speaker=$(grep -iF -m1 -e "$kind" <<<"$speakers"); then
            pactl set-default-sink "$speaker" && pactl set-sink-volume "$speaker" "${VOLUME:-80}%"
            return
        fi
    done
}

# Any answer will do: a station that cannot open its data says why on its page.
until curl --silent --noproxy '*' --max-time 5 --output /dev/null "${STATION}healthz"; do
    sleep 1
done
choose_speaker || echo "No speaker could be chosen." >&2

# --app would crash Chromium under Bookworm's cage. Its warnings would keep the card busy.
exec chromium --kiosk "$STATION" --ozone-platform=wayland --start-maximized \
    --user-data-dir="$HOME/profile" --disk-cache-dir="$HOME/cache" --disk-cache-size=33554432 \
    --autoplay-policy=no-user-gesture-required --password-store=basic \
    --no-first-run --noerrdialogs --disable-pinch --disable-breakpad --log-level=3 \
    --disable-features=OverscrollHistoryNavigation --no-proxy-server --disable-background-networking
