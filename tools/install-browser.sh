#!/bin/sh
# Makes sure the browser tests have a Chromium. The argument is the Python that has Playwright.
set -eu

if command -v chromium-headless-shell >/dev/null || command -v chromium >/dev/null; then
    exit 0
fi
if [ "$(id -u)" -eq 0 ] && command -v apt-get >/dev/null; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
        chromium-headless-shell >/dev/null
else
    "$1" -m playwright install chromium
fi
