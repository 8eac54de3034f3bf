# shellcheck shell=bash
# Puts a release in use, and takes it out again. The other scripts here source this.
#
# An upgrade is a transaction, open while $UNDO exists. That folder appears and goes by renaming,
# and `go_back` can be repeated from any point, so the power may fail at any moment.

# Tests move every path into a folder of their own.
readonly ROOT=${MATHTRAY_ROOT:-}
readonly PROGRAM=$ROOT/opt/mathtray
readonly CURRENT=$PROGRAM/current
readonly DATA=$ROOT/var/lib/mathtray
readonly UNDO=$ROOT/var/lib/mathtray-upgrade
readonly SCRAP=$UNDO.scrap
readonly FORMER_TARGET=$ROOT/etc/mathtray/former-target
readonly UNITS=(mathtray-recover.service mathtray.service)

say() { echo "$*" >&2 || true; }
fail() { say "$*" && exit 1; }
flush() { sync --file-system "$ROOT/var/lib" "$ROOT/opt" "$ROOT/etc"; }

need_root() { [[ $(id -u) == 0 ]] || fail "This needs root: run it with sudo."; }

# Held until the script ends. The arguments are flock's.
take_lock() {
    exec 9>"$ROOT/run/mathtray-install.lock"
    flock "$@" 9 || fail "MathTray is already being installed or put back. Try again shortly."
}

release_in_use() { readlink "$CURRENT" || true; }

stop_unit() {
    [[ ! -e $ROOT/etc/systemd/system/$1 ]] || systemctl stop "$1"
}

point_at() {
    ln -sfn "$1" "$CURRENT.new"
    mv -T "$CURRENT.new" "$CURRENT"
}

put_files() {
    local name place
    while read -r name place; do
        mkdir -p "$(dirname "$ROOT$place")"
        cp "$1/systemd/$name" "$ROOT$place.new"
        sync "$ROOT$place.new"
        mv "$ROOT$place.new" "$ROOT$place"
    done <"$1/systemd/manifest"
}

# Removes the files of release $1, but for those that release $2, if given, has too.
remove_files() {
    local place
    while read -r _ place; do
        if [[ -z ${2:-} ]] || ! grep -q " $place\$" "$2/systemd/manifest"; then
            rm -f "$ROOT$place" "$ROOT/etc/systemd/system/multi-user.target.wants/${place##*/}"
        fi
    done <"$1/systemd/manifest"
}

# Changes from release $1 to release $2. Either may be empty, for none.
change_release() {
    local from=$1 to=$2
    if [[ -n $to ]]; then
        point_at "$to"
        put_files "$to"
    fi
    [[ -z $from ]] || remove_files "$from" "$to"
    [[ -n $to ]] || rm -f "$CURRENT"
    systemctl daemon-reload
    [[ -z $to ]] || systemctl --quiet enable "${UNITS[@]}"
}

begin_upgrade() {
    mkdir -m 0700 "$SCRAP"
    release_in_use >"$SCRAP/from"
    echo "$1" >"$SCRAP/to"
    stop_unit mathtray.service
    [[ ! -d $DATA ]] || cp -a "$DATA/." "$SCRAP/data"
    flush
    mv -T "$SCRAP" "$UNDO"
    flush
}

# The copy holds children's names where erasing cannot reach, so it goes at once.
end_upgrade() {
    flush
    mv -T "$UNDO" "$SCRAP"
    flush
    rm -rf "$SCRAP"
}

go_back() {
    stop_unit mathtray.service
    touch "$UNDO/restoring"
    flush
    if [[ -d $UNDO/data ]]; then
        find "$DATA/" -mindepth 1 -delete
        cp -a "$UNDO/data/." "$DATA"
    fi
    change_release "$(<"$UNDO/to")" "$(<"$UNDO/from")"
    end_upgrade
}

remove_unused_releases() {
    local release
    for release in "$PROGRAM"/releases/*; do
        [[ $release == "$(release_in_use)" ]] || rm -rf "$release"
    done
}

# Leaves one whole release, with its own data, however the last upgrade ended.
tidy_up() {
    if [[ -d $UNDO || -d $SCRAP ]]; then
        rm -rf "$SCRAP"
        if [[ -d $UNDO ]]; then
            say "The upgrade did not finish. Putting the program and its data back as they were."
            go_back
        fi
        [[ ! -e $CURRENT ]] || systemctl start --no-block mathtray.service
    fi
    remove_unused_releases
}

give_back_screen() {
    systemctl --quiet is-enabled mathtray-display.service 2>/dev/null || return 0
    systemctl --quiet disable --now mathtray-display.service
    if [[ -e $FORMER_TARGET ]]; then
        systemctl --quiet set-default "$(<"$FORMER_TARGET")"
        rm "$FORMER_TARGET"
    fi
    systemctl start --no-block getty@tty1.service
}
