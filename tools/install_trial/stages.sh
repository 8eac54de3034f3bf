#!/bin/bash
# One stage of the trial. It changes the system that it runs on, so run.sh runs it in a container.
set -euo pipefail
[[ $0 == /srv/clone/* && $(systemd-detect-virt) == systemd-nspawn ]] ||
    { echo "This is for the trial's container alone." >&2 && exit 2; }
# shellcheck source=tools/install_trial/checks.sh
source "$(dirname "$0")/checks.sh"

stage_install() {
    useradd --create-home admin
    chmod 700 /home/admin
    echo "admin ALL=(ALL) NOPASSWD: ALL" >/etc/sudoers.d/admin
    groupadd --system gpio
    check "installs" as_admin "sudo /srv/clone/systemd/install.sh"
    check "answers on port 80" is_up
    check "numpy is apt's" says /usr/lib/python3/dist-packages/ "$PYTHON" -c "import cv2, numpy; print(numpy)"
    check "is named mathtray" says mathtray uname -n
    check "the units verify" systemd-analyze verify --recursive-errors=no \
        /etc/systemd/system/mathtray{,-display,-recover,-computer@hotspot-on}.service
    check "Debian's own broker is off" says inactive systemctl is-active nats-server.service
    check "starts without a desktop" says multi-user.target systemctl get-default
}

stage_service() {
    local pid
    pid=$(property MainPID)
    check "runs as its own user" says mathtray ps -o user= -p "$pid"
    for group in video gpio; do
        check "is in the group $group" says "$group" ps -o supgrp:80= -p "$pid"
    done
    check "may only bind low ports" grep -P "CapBnd:\t0+400$" "/proc/$pid/status"
    check "is under a system-call filter" grep -P "Seccomp:\t2" "/proc/$pid/status"
    check "sees a read-only system" says Read-only nsenter --mount --target "$pid" touch /opt/trial
    check "sees no home folder" not nsenter --mount --target "$pid" ls /home/admin
    sleep 5
    touch /run/idle-since
    sleep 40
    check "feeds the watchdog" not has_replaced "$pid"
    check "writes nothing while idle" not says / find "$DATA" -newer /run/idle-since
    kill -STOP "$pid"
    check "a hang is restarted" within 180 has_replaced "$pid"
    check "by the watchdog" says "Watchdog timeout" journalctl --unit mathtray.service
    pid=$(property MainPID)
    kill -KILL "$pid"
    check "a crash is restarted" within 60 has_replaced "$pid"
}

stage_commands() {
    as_admin "umask 077 && printf 'Name\nAda One\nBen Two\n' >'class list.csv'"
    check "imports a list from a private home" as_admin "sudo mathtray roster import 'class list.csv'"
    check "into the station's data" has_pupils
    check "resets the password" as_admin "sudo mathtray reset-password"
    check "the doctor reports" says "$DATA" as_admin "sudo mathtray doctor --bundle help.zip"
    check "the bundle is the caller's" as_admin "test -O help.zip && python3 -m zipfile -t help.zip"
    check "so is a printout" as_admin "sudo mathtray print deck deck.pdf && test -O deck.pdf"
    check "asks for sudo" says "sudo mathtray doctor" as_admin "mathtray doctor"
    check "none of the data is root's" owns_its_data
}

stage_computer() {
    local refused=(restart\ mathtray.service start\ apt-daily.service start\ mathtray-computer@x.service
        stop\ mathtray-computer@hotspot-on.service)
    for request in "${refused[@]}"; do
        # shellcheck disable=SC2086
        check "may not $request" says "Access denied" as_station systemctl $request
    done
    check "may not change the network" says privileges as_station nmcli connection add type ethernet
    check "says that there is no Wi-Fi" says "has no Wi-Fi" computer "c.start_hotspot()"

    # There is no radio, and the clock is the host's. All but those two steps is real.
    # shellcheck disable=SC2016
    stand_in nmcli 'case $* in
        *TYPE,STATE*) echo wifi:disconnected ;; *TYPE,DEVICE*) echo wifi:wlan0 ;;
        *"connection up"*) ;; *--active*) /usr/bin/nmcli -t -f NAME connection show ;;
        *) exec /usr/bin/nmcli "$@" ;; esac'
    stand_in date 'echo "$*" >/run/date-asked'
    check "makes a hotspot" says "name='mathtray'" computer "print(c.start_hotspot())"
    check "that will start by itself" says yes nmcli -g connection.autoconnect connection show mathtray-hotspot
    check "and removes it" says None computer "c.stop_hotspot(); print(c.hotspot())"
    check "asks root to set the clock" computer "c.set_clock(datetime.fromtimestamp(1900000000))"
    check "to the time given" grep -x -e "--set @1900000000" /run/date-asked
    rm /usr/local/bin/{nmcli,date}
}

broker() { pgrep --uid mathtray --exact nats-server; }
has_new_broker() { [[ $(broker) != "$1" ]] && mathtray invite; }

# It stays the hub through all the later stages.
stage_hub() {
    local folder=/run/systemd/system/mathtray.service.d room="${PYTHON%/*}/mathtray" pid
    mkdir -p "$folder"
    printf '%s\n' "[Service]" ExecStart= "$(grep ^ExecStart= /srv/clone/systemd/mathtray.service) --hub" \
        >"$folder/trial.conf"
    systemctl daemon-reload
    check "starts as a hub" systemctl restart mathtray.service
    rm -r "$folder"
    systemctl daemon-reload
    check "and invites a station" within 60 as_admin "sudo mathtray invite >invitation"
    check "its broker is in its unit" grep mathtray.service "/proc/$(broker)/cgroup"
    check "a station joins" as_admin "$room join \$(cat invitation) --data room"
    check "and imports through the hub" within 30 as_admin "$room roster import 'class list.csv' --data room"
    check "which had those pupils" has_pupils
    pid=$(broker)
    kill -KILL "$pid"
    check "a dead broker comes back" within 60 has_new_broker "$pid"
}

browser() { pgrep --oldest --uid mathtray-display --exact chromium; }
has_new_browser() { [[ $(browser) != "$1" ]] && is_showing_station; }
is_showing_station() { browser && says "uid:$(id -u mathtray-display) " ss -Hte state established dport = 80; }

stage_display() {
    # There is no console, so cage draws in memory.
    mkdir -p /run/systemd/system/mathtray-display.service.d
    printf '%s\n' "[Unit]" ConditionPathExists= "[Service]" TTYPath= TTYReset=no TTYVHangup=no \
        TTYVTDisallocate=no StandardInput=null \
        "Environment=WLR_BACKENDS=headless WLR_RENDERER=pixman MOST_MISSES=10 ROTATE=180" \
        >/run/systemd/system/mathtray-display.service.d/trial.conf
    systemctl daemon-reload
    systemctl stop mathtray.service
    systemctl start mathtray-display.service
    sleep 10
    check "cage starts" pgrep --exact cage
    check "the browser waits for the station" not browser
    systemctl start mathtray.service
    check "then shows it" within 120 is_showing_station
    local pid
    pid=$(browser)
    check "under its policies" nsenter --mount --target "$pid" test -s /etc/chromium/policies/managed/mathtray.json
    check "which bind no other" not test -e /etc/chromium/policies/managed/mathtray.json
    check "and has no file on the disk" not says / find / -xdev -user mathtray-display
    sleep 45
    check "and is left alone while it does" test "$(browser)" = "$pid"
    ps -o pid=,args= --user mathtray-display | awk '/--type=renderer/ { print $1 }' | xargs kill -KILL
    check "a crashed page is replaced" within 300 has_new_browser "$pid"
    pid=$(browser)
    kill -KILL "$pid"
    check "a dead browser comes back" within 120 has_new_browser "$pid"
    stand_in chromium "exit 139"
    kill -KILL "$(browser)"
    check "one that keeps crashing waits longer" within 120 says "wait 8 s" journalctl -t mathtray-display
    check "and the doctor says why" says "status 139" mathtray doctor
    rm /usr/local/bin/chromium
    check "until it is mended" within 180 is_showing_station
    systemctl stop mathtray-display.service
    check "and stops with its unit" within 20 not browser
    rm -r /run/systemd/system/mathtray-display.service.d
    systemctl daemon-reload
}

stage_upgrade() {
    make_next "CREATE TABLE upgraded (x);"
    mv /srv/next/kiosk/store/migrations/{99,98}-trial.sql
    check "upgrades" as_admin "sudo /srv/next/systemd/install.sh --name Room-4"
    check "and migrates" sql "SELECT * FROM upgraded"
    check "with the pupils kept" has_pupils
    check "and no old release or copy" nothing_lingers
    check "answers to its new name" within 30 says room-4.local busctl call org.freedesktop.Avahi / \
        org.freedesktop.Avahi.Server GetHostNameFqdn
    cp /srv/next/kiosk/store/migrations/98-trial.sql /srv/clone/kiosk/store/migrations/
    check "installs once more" /srv/clone/systemd/install.sh
    check "dropping a unit that it lacks" not test -e /etc/systemd/system/mathtray-extra.service
    check "and keeping its name" says room-4 uname -n
    fingerprint >/srv/fingerprint
}

stage_failed_upgrades() {
    local pid signal
    pid=$(property MainPID)
    make_next ""
    sed -i 's/"segno>=[^"]*"/"segno>=999"/' /srv/next/pyproject.toml
    check "pip fails" says "pip could not" /srv/next/systemd/install.sh
    check "and the station never stopped" not has_replaced "$pid"
    check "or changed" is_as_it_was

    make_next "DELETE FROM pupils;"
    echo "This is not SQL;" >/srv/next/kiosk/store/migrations/999-trial.sql
    check "a migration fails half way" says "did not come up" /srv/next/systemd/install.sh
    check "and all is put back" within 60 is_as_it_was

    for signal in INT KILL; do
        check "an upgrade gets as far as the data" start_ruinous_upgrade
        systemctl kill --signal "$signal" installer
        check "and after SIG$signal all is put back" within 120 is_as_it_was
        within 30 not systemctl --quiet is-active installer
    done
}

stage_upgrade_until_power_cut() {
    check "an upgrade gets as far as the data" start_ruinous_upgrade
}

stage_after_power_cut() {
    check "and after a power cut all is put back" within 120 is_as_it_was
    check "the data is still the station's" owns_its_data
}

stage_restart() { computer "c.restart()"; }
stage_shut_down() { computer "c.shut_down()"; }

stage_uninstall() {
    check "comes up after restarting itself" within 120 is_up
    check "uninstalls" /opt/mathtray/current/systemd/uninstall.sh
    check "and is gone" not says / find /etc /opt /usr/local -name "*mathtray*"
    check "with its process" not pgrep --uid mathtray
    check "and the desktop is back" says graphical.target systemctl get-default
    check "but the data is kept" has_pupils
    check "for the next installation" /srv/clone/systemd/install.sh --no-display
    check "which finds it" has_pupils
    check "and is still the hub" within 60 mathtray invite
    check "and leaves the screen alone" not systemctl is-enabled mathtray-display.service
}

"stage_$1"
