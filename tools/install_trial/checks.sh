# shellcheck shell=bash
# What the stages have in common. Sourced inside the container.

readonly DATA=/var/lib/mathtray PYTHON=/opt/mathtray/current/venv/bin/python

# check DESCRIPTION COMMAND...
check() {
    local output
    if output=$("${@:2}" 2>&1); then
        echo "ok      $1"
    else
        echo "FAILED  $1"
        tail -n 40 <<<"$output"
        journalctl --no-pager --lines 30
        exit 1
    fi
}

not() { ! "$@"; }

# says TEXT COMMAND...: whatever its exit status.
says() {
    local output
    output=$("${@:2}" 2>&1) || true
    echo "$output"
    [[ $output == *"$1"* ]]
}

# within SECONDS COMMAND...
within() {
    local end=$((SECONDS + $1))
    until "${@:2}"; do
        ((SECONDS < end)) || return 1
        sleep 0.5
    done
}

is_up() { curl --silent --fail --max-time 5 http://127.0.0.1/healthz; }
property() { systemctl show --value --property "$1" "${2:-mathtray.service}"; }
has_replaced() { [[ $(property MainPID) != "$1" ]] && is_up; }
as_admin() { runuser --user admin -- bash -c "cd && $1"; }
as_station() { runuser --user mathtray -- "$@"; }
computer() { as_station "$PYTHON" -c "from hardware.computer import *; c = Computer(); $1"; }

sql() {
    as_station python3 -c 'import sqlite3, sys
print(*sqlite3.connect(sys.argv[1]).execute(sys.argv[2]))' "$DATA/mathtray.sqlite3" "$1"
}

has_pupils() { says "(2,)" sql "SELECT count(*) FROM pupils"; }
owns_its_data() { [[ -z $(find "$DATA" ! -user mathtray) ]]; }

nothing_lingers() {
    local releases=(/opt/mathtray/releases/*)
    ((${#releases[@]} == 1)) && ! compgen -G "$DATA-upgrade*"
}

# All that a failed upgrade must put back.
fingerprint() {
    readlink /opt/mathtray/current
    sha256sum /etc/systemd/system/mathtray*.service
    sql "PRAGMA user_version"
    sql "SELECT name FROM sqlite_schema"
    sql "SELECT * FROM pupils"
}

is_as_it_was() { nothing_lingers && is_up && diff /srv/fingerprint <(fingerprint); }

# A later version, in /srv/next. It has a changed unit, a new one, and the migration given.
make_next() {
    rm -rf /srv/next
    cp -a /srv/clone /srv/next
    echo "$1" >/srv/next/kiosk/store/migrations/99-trial.sql
    echo "# $1" | tee /srv/next/systemd/mathtray-extra.service >>/srv/next/systemd/mathtray.service
    echo "mathtray-extra.service /etc/systemd/system/mathtray-extra.service" >>/srv/next/systemd/manifest
}

# Starts an upgrade that would lose every pupil, and waits until it has.
start_ruinous_upgrade() {
    make_next "CREATE TABLE trial (x);"
    echo "DELETE FROM pupils;" >/srv/next/kiosk/store/migrations/999-trial.sql
    # It never finishes starting.
    sed -i '/^ExecStart=/a ExecStartPost=/bin/sleep infinity' /srv/next/systemd/mathtray.service
    systemd-run --quiet --collect --unit installer /srv/next/systemd/install.sh
    # Opening the database while the installer copies its folder would make that fail.
    within 600 grep -q "sleep infinity" /etc/systemd/system/mathtray.service
    within 600 says "(0,)" sql "SELECT count(*) FROM pupils"
}

stand_in() {
    printf '#!/bin/bash\n%s\n' "$2" >"/usr/local/bin/$1"
    chmod +x "/usr/local/bin/$1"
}
