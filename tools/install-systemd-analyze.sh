#!/bin/sh
# Makes sure the tests can verify the units. Only root can; for others, those tests skip.
set -eu

if ! command -v systemd-analyze >/dev/null && [ "$(id -u)" -eq 0 ] && command -v apt-get >/dev/null
then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends systemd >/dev/null
fi
